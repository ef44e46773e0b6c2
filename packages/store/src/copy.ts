import { existsSync } from "node:fs";
import { and, gt, inArray, sql } from "drizzle-orm";
import { type Driver, query, type SessionWrite } from "./driver.js";
import { connectPostgres } from "./postgres/connect.js";
import { lastId } from "./queries/records.js";
import { ROLLUP_SESSION, Rollups } from "./rollups/fold.js";
import { alerts, approvals, type KeyedRow, log, state } from "./schema.js";
import { SqliteDriver } from "./sqlite/driver.js";
import { storedKey } from "./state-key.js";
import { createTransactions, type Transactions } from "./transactions.js";

const CHUNK = 500;
const OWN_SESSION = "clawsentry:copies";

export interface CopyProgress {
  stage: "sessions" | "approvals" | "alerts" | "log" | "reports";
  /** Rows that this run has copied in this stage. */
  copied: number;
  /** Known for the log alone. */
  total?: number;
}

interface Copy {
  from: Driver;
  to: Driver;
  target: Transactions;
  report(progress: CopyProgress): void;
}

/** A session that the fleet already knows keeps the fleet's state, which is the newer. */
async function copyState({ from, to, report }: Copy): Promise<void> {
  let copied = 0;
  for (let after = ""; ; ) {
    const sessions = await from.lookup(
      query
        .selectDistinct({ session_id: state.session_id })
        .from(state)
        .where(
          and(
            gt(state.session_id, after),
            sql`${state.session_id} not in (${ROLLUP_SESSION}, ${OWN_SESSION})`,
          ),
        )
        .orderBy(state.session_id)
        .limit(CHUNK),
    );
    if (sessions.length === 0) return;
    const writes: SessionWrite[] = [];
    for (const { session_id: id } of sessions) {
      const { rows } = await from.load(id, 0);
      const entries = rows.map(({ key, value }) => ({
        key: JSON.stringify(storedKey(JSON.parse(key))),
        value,
      }));
      writes.push({ sessionId: id, version: 0, state: entries, log: [], keyed: [] });
      after = id;
    }
    copied += (await to.commit(writes)).filter((version) => version !== null).length;
    report({ stage: "sessions", copied });
  }
}

/** Rows that the fleet has stay as they are, so no answered approval opens again. */
async function copyKeyed({ from, to, target, report }: Copy, stage: "approvals" | "alerts"): Promise<void> {
  const table = stage === "approvals" ? approvals : alerts;
  let copied = 0;
  for (let after = ""; ; ) {
    const rows = await from.lookup(
      query.select().from(table).where(gt(table.id, after)).orderBy(table.id).limit(100),
    );
    const ids = rows.map(({ id }) => id);
    if (ids.length === 0) return;
    copied += await target.run(OWN_SESSION, async (tx) => {
      const known = await to.lookup(query.select({ id: table.id }).from(table).where(inArray(table.id, ids)));
      const fresh = rows.filter((row) => !known.some(({ id }) => id === row.id));
      tx.keyed.push(...fresh.map((row) => ({ table: stage, row }) as KeyedRow));
      return fresh.length;
    });
    after = ids.at(-1) ?? "";
    report({ stage, copied });
  }
}

/** Each chunk commits with the position that it reaches, so a second run goes on where the first stopped. */
async function copyLog({ from, target, report }: Copy): Promise<void> {
  const name = await createTransactions(from).transactions.run(OWN_SESSION, (tx) => {
    if (!tx.state.get("name")) tx.state.set("name", crypto.randomUUID());
    return tx.state.get("name") as string;
  });
  const end = await lastId(from);
  for (let copied = 0; ; ) {
    const rows = await target.run(OWN_SESSION, async (tx) => {
      const after = (tx.state.get(name) as number | undefined) ?? 0;
      const chunk = await from.lookup(
        query.select().from(log).where(gt(log.id, after)).orderBy(log.id).limit(CHUNK),
      );
      tx.log.push(...chunk);
      tx.state.set(name, chunk.at(-1)?.id ?? after);
      return chunk;
    });
    const last = rows.at(-1);
    if (!last) return;
    copied += rows.length;
    report({ stage: "log", copied, total: copied + Math.max(0, end - last.id) });
  }
}

/** Adds a SQLite history to a PostgreSQL database, which may be in use. Running it again adds only what is new. */
export async function copyToPostgres(
  path: string,
  url: string,
  report: (progress: CopyProgress) => void = () => {},
): Promise<void> {
  if (!existsSync(path)) throw new Error(`There is no database at ${path}`);
  const to = await connectPostgres(url);
  let from: Driver | undefined;
  try {
    from = new SqliteDriver(path, (message) => {
      throw new Error(message);
    });
    const { transactions } = createTransactions(to);
    const copy = { from, to, target: transactions, report };
    await copyState(copy);
    await copyKeyed(copy, "approvals");
    await copyKeyed(copy, "alerts");
    await copyLog(copy);
    report({ stage: "reports", copied: 0 });
    await new Rollups(to, transactions).catchUp();
  } finally {
    await from?.close();
    await to.close();
  }
}
