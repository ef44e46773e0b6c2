import { createEngine } from "@clawsentry/engine";
import type { NewRecord } from "@clawsentry/store";
import { openSqliteStore } from "@clawsentry/store/sqlite";
import { createSupervisor } from "@clawsentry/supervisor";
import type { ShellCall } from "../calls.js";

const WEEK_MS = 7 * 86_400_000;
const SESSION_LENGTH = 200;

export async function recordsOf(calls: readonly ShellCall[]): Promise<NewRecord[]> {
  const store = await openSqliteStore(":memory:");
  const supervisor = createSupervisor({ store, engine: createEngine({ state: store.state }) });
  const records: NewRecord[] = [];
  for (const [index, call] of calls.entries()) {
    await supervisor.judge({ type: "pre_action", sessionId: `sample-${index}`, call });
    records.push(...(await store.records({ limit: 1 })).records);
  }
  await supervisor.close();
  await store.close();
  return records;
}

/** Fills a database with a week of the calls' real records, in sessions named `session-N` from the newest back. */
export async function writeHistory(path: string, count: number, calls: readonly ShellCall[]): Promise<void> {
  const samples = await recordsOf(calls);
  const store = await openSqliteStore(path);
  const end = Date.now();
  for (let session = count / SESSION_LENGTH - 1; session >= 0; session--) {
    const session_id = `session-${session}`;
    await store.transact(session_id, (tx) => {
      for (let age = (session + 1) * SESSION_LENGTH - 1; age >= session * SESSION_LENGTH; age--) {
        const at = Math.round(end - (age / count) * WEEK_MS);
        const record = { ...(samples[age % samples.length] as NewRecord), at, session_id };
        tx.record(record);
        if (record.risk !== "high" && record.risk !== "critical") continue;
        const about = {
          at,
          session_id,
          severity: record.risk,
          metric: "risk",
          message: record.reason,
          details: {},
        };
        tx.putAlert({ id: `alert-${age}`, ...about, acknowledged_by: null, acknowledged_at: null });
      }
    });
  }
  await store.prune();
  await store.close();
}
