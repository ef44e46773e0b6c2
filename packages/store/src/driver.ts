import type { SQL, SQLWrapper } from "drizzle-orm";
import { QueryBuilder } from "drizzle-orm/sqlite-core";
import type { KeyedRow, NewLogRow } from "./schema.js";
import type { Store } from "./store-types.js";

export interface LoadedState {
  /** Changes whenever another process may have changed the session. */
  version: number;
  rows: SessionWrite["state"];
}

/** All that one group commit writes for one session. */
export interface SessionWrite {
  sessionId: string;
  version: number;
  /** A null value deletes its key. */
  state: { key: string; value: string | null }[];
  log: NewLogRow[];
  keyed: KeyedRow[];
}

/** A drizzle select. Rows come back under their column names, so a selection must use those as its keys. */
export type Query<Row> = SQLWrapper & { _: { result: Row[] } };

/** What differs between databases. Its errors name the database and the cause. */
export interface Driver {
  readonly backend: Store["backend"];
  /** Other processes change its sessions all the time, so an idle one is brought up to date before use. */
  readonly shared: boolean;
  /** For a query that an index keeps short. */
  lookup<Row>(query: Query<Row> | SQL<Row>): Promise<Row[]>;
  /** For one that may read a whole table, and must not hold up the event loop. */
  scan<Row>(query: Query<Row>): Promise<Row[]>;
  /** Whether a column holds the text, in any letter case. */
  contains(column: SQLWrapper, text: string): SQL;
  /** A number in a column's JSON object. */
  numberIn(column: SQLWrapper, key: string): SQL;
  /** What has changed after version `since`. Only a shared driver is asked for less than everything. */
  load(sessionId: string, since: number): LoadedState | Promise<LoadedState>;
  /**
   * Commits the writes in one transaction, except those whose version is out of date. Gives each write's
   * new version, or null where it was left out.
   */
  commit(writes: readonly SessionWrite[]): Promise<(number | null)[]>;
  /** Reports what other processes commit, as far as the database tells. */
  watch(listener: (change: { approvals: boolean }) => void): void;
  close(): Promise<void>;
}

export const query = new QueryBuilder();

export function likePattern(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}

export function touchesApprovals(writes: readonly SessionWrite[]): boolean {
  return writes.some(({ keyed }) => keyed.some(({ table }) => table === "approvals"));
}
