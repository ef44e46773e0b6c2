// How far the team's gateway has got in this database's log. An id alone does not say: ids start again in a database
// that was replaced or mended, and repeat in one that was restored from a backup or copied to another machine.
import type { Store } from "@clawsentry/store";
import type { Cursor } from "../wire/index.js";

const SESSION = "clawsentry:outbox";
const KEY = "position";

export interface Position {
  joinedAt: number;
  /** The gateway keeps one cursor for each source. A log that parts from the one it knew becomes a new source. */
  source: string;
  /** The last entry that the gateway is known to have. */
  sent?: Cursor;
}

async function isInLog(store: Store, { id, at }: Cursor): Promise<boolean> {
  const [entry] = await store.log(id - 1, 1);
  // A later one means that retention has taken it.
  return entry !== undefined && (entry.id > id || entry.at === at);
}

export function positionIn(store: Store, joinedAt: number): Promise<Position> {
  return store.transact(SESSION, async ({ state }) => {
    const known = state.get(KEY) as Position | undefined;
    if (known?.joinedAt === joinedAt && (!known.sent || (await isInLog(store, known.sent)))) return known;
    const fresh = { joinedAt, source: crypto.randomUUID() };
    state.set(KEY, fresh);
    return fresh;
  });
}

/** Goes on from the gateway's cursor, or, if that is in another log, from the last entry that both logs had. */
export function moveTo(store: Store, { source }: Position, cursor: Cursor): Promise<void> {
  return store.transact(SESSION, async ({ state }) => {
    const isOurs = await isInLog(store, cursor);
    const known = state.get(KEY) as Position | undefined;
    if (known?.source !== source || (isOurs && known.sent?.id === cursor.id)) return;
    state.set(KEY, isOurs ? { ...known, sent: cursor } : { ...known, source: crypto.randomUUID() });
  });
}

/** The id before the next entry to send. What was recorded before joining is not sent. */
export async function sentUpTo(store: Store, { sent, joinedAt }: Position): Promise<number> {
  if (sent) return sent.id;
  const last = await store.lastId();
  const [first] = (await store.records({ since: joinedAt, order: "oldest", limit: 1 })).records;
  return first ? first.id - 1 : last;
}

/** True for one caller in each stretch of `everyMs`, among all the processes that share the database. */
export function takeTurn(store: Store, now: number, everyMs: number): Promise<boolean> {
  return store.transact(SESSION, ({ state }) => {
    const isDue = Math.abs(now - Number(state.get("turnAt") ?? 0)) >= everyMs;
    if (isDue) state.set("turnAt", now);
    return isDue;
  });
}
