import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "@clawsentry/common";
import Database from "better-sqlite3";
import { getTableColumns } from "drizzle-orm";
import type { LoadedState, SessionWrite } from "../driver.js";
import { MIGRATIONS, migrationsFrom } from "../migrations.js";
import { KEYED_TABLES, log, type NewLogRow } from "../schema.js";

export const IN_MEMORY = ":memory:";
const DIALECT = { integer: "integer", entry: "value text not null" };
const LOG_COLUMNS = Object.keys(getTableColumns(log)).filter((name) => name !== "id") as (keyof NewLogRow)[];
const MAX_PREPARED = 64;

function migrate(db: Database.Database): void {
  const version = () => db.pragma("user_version", { simple: true }) as number;
  if (version() === MIGRATIONS.length) return;
  db.transaction(() => {
    db.exec(migrationsFrom(version(), DIALECT));
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

function open(path: string): Database.Database {
  if (path !== IN_MEMORY && !existsSync(path)) {
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // SQLite gives its other files the mode of this one.
    writeFileSync(path, "", { flag: "a", mode: 0o600 });
  }
  const db = new Database(path, { timeout: 5000 });
  try {
    db.pragma("journal_mode = wal");
    db.pragma("synchronous = normal");
    migrate(db);
    // Waiting for a lock, or running a checkpoint, on this thread would hold up every client.
    db.pragma("busy_timeout = 0");
    db.pragma("wal_autocheckpoint = 0");
    db.pragma("journal_size_limit = 16000000");
    db.pragma("cache_size = -4000");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function upsertStatement(table: keyof typeof KEYED_TABLES): string {
  const columns = Object.keys(getTableColumns(KEYED_TABLES[table]));
  const updates = columns.filter((name) => name !== "id").map((name) => `${name} = excluded.${name}`);
  return `insert into ${table} (${columns}) values (${columns.map((name) => `@${name}`)})
    on conflict (id) do update set ${updates}`;
}

/** The main thread's connection, with the statements of the write path prepared. */
export function connect(path: string, generation: number) {
  const db = open(path);
  const prepared = new Map<string, Database.Statement>();
  function prepare(text: string): Database.Statement {
    if (prepared.size > MAX_PREPARED) prepared.clear();
    const statement = prepared.get(text) ?? db.prepare(text);
    prepared.set(text, statement);
    return statement;
  }

  const dataVersion = db.prepare("pragma data_version").pluck();
  const readState = db.prepare("select key, value from session_state where session_id = ?");
  const setState = db.prepare(
    "insert into session_state values (?, ?, ?) on conflict do update set value = excluded.value",
  );
  const deleteState = db.prepare("delete from session_state where session_id = ? and key = ?");
  const append = db.prepare(`insert into log (${LOG_COLUMNS}) values (${LOG_COLUMNS.map(() => "?")})`);
  const upserts = new Map(
    (Object.keys(KEYED_TABLES) as (keyof typeof KEYED_TABLES)[]).map((table) => [
      table,
      db.prepare(upsertStatement(table)),
    ]),
  );

  /** Other writers are rare, so one version for the whole file saves a write for each session. */
  const version = () => generation * 2 ** 32 + (dataVersion.get() as number);

  const commit = db.transaction((writes: readonly SessionWrite[]) => {
    const current = version();
    return writes.map((write) => {
      if (write.version !== current) return null;
      for (const { key, value } of write.state) {
        if (value === null) deleteState.run(write.sessionId, key);
        else setState.run(write.sessionId, key, value);
      }
      for (const row of write.log) append.run(...LOG_COLUMNS.map((name) => row[name] ?? null));
      for (const { table, row } of write.keyed) upserts.get(table)?.run(row);
      return current;
    });
  });

  return {
    inode: path === IN_MEMORY ? 0 : statSync(path).ino,
    version,
    commit: (writes: readonly SessionWrite[]): (number | null)[] => commit.immediate(writes),
    load: (sessionId: string): LoadedState => ({
      version: version(),
      rows: readState.all(sessionId) as LoadedState["rows"],
    }),
    all: (text: string, params: unknown[] = []): unknown[] => prepare(text).all(...params),
    close(): void {
      // SQLite does this only for the last connection, and a hook that judges one call never writes enough to.
      attempt(() => db.pragma("wal_checkpoint(passive)"));
      db.close();
    },
  };
}

export type Connection = ReturnType<typeof connect>;
