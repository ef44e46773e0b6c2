import type { Alert, Approval, LogEntry, NewRecord, Store } from "@clawsentry/store";
import { MAX_REPORTED } from "../wire/index.js";

const SESSION = "clawsentry:outbox";
/** Well under a request's limit, with room for one approval at its largest. */
const MAX_CHARACTERS = 2_000_000;

export interface Batch {
  after: number;
  entries: LogEntry[];
  approvals: Approval[];
  alerts: Alert[];
  /** More entries wait. */
  isCut: boolean;
}

/** Names this database, since ids start again in a new one. */
export function databaseId(store: Store): Promise<string> {
  return store.transact(SESSION, ({ state }) => {
    if (!state.get("id")) state.set("id", crypto.randomUUID());
    return state.get("id") as string;
  });
}

/** The id before the first entry of a membership. What was recorded before joining is not sent. */
export async function startOf(store: Store, joinedAt: number): Promise<number> {
  const last = await store.lastId();
  const [first] = (await store.records({ since: joinedAt, order: "oldest", limit: 1 })).records;
  return first ? first.id - 1 : last;
}

/** The store's own log is the queue, so nothing is written twice and nothing is lost while the gateway is away. */
export async function readBatch(
  store: Store,
  after: number,
  projectOf: (workspace: string) => string,
): Promise<Batch> {
  const originOf = (workspace: string | null | undefined) => ({
    member: "",
    machine: "",
    project: workspace ? projectOf(workspace) : undefined,
  });
  const placed = <Row extends NewRecord>(record: Row): Row => ({
    ...record,
    detail: { ...record.detail, origin: originOf(record.workspace) },
  });
  const logged = await store.log(after, MAX_REPORTED);
  const batch: Batch = {
    after,
    entries: [],
    approvals: [],
    alerts: [],
    isCut: logged.length === MAX_REPORTED,
  };
  let characters = 0;
  const add = <Row>(rows: Row[], row: Row) => {
    rows.push(row);
    characters += JSON.stringify(row).length;
  };

  for (const entry of logged) {
    if (characters > MAX_CHARACTERS) return { ...batch, isCut: true };
    if ("verdict" in entry) {
      const record = placed(entry);
      // The input of a call that writes holds the file, which stays here unless a person must judge it.
      if (record.verdict === "allow" && record.detail.input !== undefined && !record.detail.less_command)
        record.detail.input = null;
      add<LogEntry>(batch.entries, record);
    } else add<LogEntry>(batch.entries, entry);

    const { approval_id: approvalId, alert_id: alertId }: { approval_id?: unknown; alert_id?: unknown } =
      "verdict" in entry ? entry.detail : entry.fields;
    const isNew = typeof approvalId === "string" && !batch.approvals.some(({ id }) => id === approvalId);
    const approval = isNew && (await store.approval(approvalId));
    if (approval) add(batch.approvals, { ...approval, call: placed(approval.call) });
    const alert = typeof alertId === "string" && (await store.alert(alertId));
    if (!alert) continue;
    const [latest] = (await store.records({ sessionId: alert.session_id, limit: 1 })).records;
    add(batch.alerts, { ...alert, details: { ...alert.details, origin: originOf(latest?.workspace) } });
  }
  return batch;
}
