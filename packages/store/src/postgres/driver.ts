import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@clawsentry/common";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import pg from "pg";
import { type Driver, type LoadedState, likePattern, type Query, type SessionWrite } from "../driver.js";
import { CALL_COMMIT, commitArguments, nextVersion, VERSION_KEY } from "./commit.js";
import { Listener } from "./listener.js";
import { migrate, SCHEMA } from "./migrate.js";

/** Short enough that a client hears a refusal before it gives up and runs its tool. */
const VERDICT_TIMEOUT_MS = 2000;
const SCAN_TIMEOUT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 2000;
const LOAD = `
  select s.* from unnest($1::text[], $2::bigint[]) as w(id, since), lateral (
    select * from session_state
    where session_id = w.id and (key = '${VERSION_KEY}' or version > w.since and (w.since > 0 or value is not null))
    offset 0) as s`;
const dialect = new PgDialect();

/** pg lets a URL's `options` replace ours, so they are taken out of it, and go first. */
function splitOptions(url: string): { url: string; options: string } {
  const [address = "", query] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const options = parameters.getAll("options").join(" ");
  parameters.delete("options");
  return { url: `${address}?${parameters}`, options };
}

function configFor({ url, options }: ReturnType<typeof splitOptions>): pg.PoolConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  return {
    connectionString: url,
    application_name: "clawsentry",
    options: `${options} -c search_path=${SCHEMA} -c jit=off -c default_transaction_isolation=read\\ committed`,
    connectionTimeoutMillis: VERDICT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    types,
  };
}

function poolFor(config: pg.PoolConfig, max: number, timeoutMs: number): pg.Pool {
  // The server gives up first, so that a commit which was reported as failed seldom happens after all.
  const pool = new pg.Pool({ ...config, max, statement_timeout: timeoutMs, query_timeout: timeoutMs + 500 });
  // An idle connection that breaks is dropped, and the next query makes a new one.
  return pool.on("error", () => {});
}

/** The server refused the data itself: its form, a constraint or a size. So nothing was committed. */
function isRefusal(error: unknown): boolean {
  const { cause } = error as Error;
  return cause instanceof pg.DatabaseError && /^(?:2[23]|54)/.test(cause.code ?? "");
}

export class PostgresDriver implements Driver {
  readonly backend = "postgresql";
  readonly shared = true;
  private readonly self = crypto.randomUUID();
  /** Verdicts have connections of their own, so that no report can use them up. */
  private readonly pools: Record<"verdicts" | "lookups" | "scans", pg.Pool>;
  private listener: Listener | undefined;
  private loading: { wanted: Map<string, number>; states: Promise<Map<string, LoadedState>> } | undefined;

  private constructor(private readonly config: pg.PoolConfig) {
    this.pools = {
      verdicts: poolFor(config, 3, VERDICT_TIMEOUT_MS),
      lookups: poolFor(config, 3, VERDICT_TIMEOUT_MS),
      scans: poolFor({ ...config, connectionTimeoutMillis: SCAN_TIMEOUT_MS }, 2, SCAN_TIMEOUT_MS),
    };
  }

  static async open(url: string): Promise<PostgresDriver> {
    const given = splitOptions(url);
    const config = configFor(given);
    await migrate(config, given.options);
    return new PostgresDriver(config);
  }

  lookup<Row>(query: Query<Row> | SQL<Row>): Promise<Row[]> {
    const { sql: text, params: values } = dialect.sqlToQuery(query.getSQL());
    return this.send("lookups", { text, values });
  }

  scan<Row>(query: Query<Row>): Promise<Row[]> {
    const { sql: text, params: values } = dialect.sqlToQuery(query.getSQL());
    return this.send("scans", { text, values });
  }

  numberIn(column: SQLWrapper, key: string): SQL {
    return sql`(${column}::json ->> ${key}::text)::float`;
  }

  contains(column: SQLWrapper, text: string): SQL {
    return sql`${column} ilike ${likePattern(text)}`;
  }

  /** The sessions that one turn of the event loop asks for share a query. */
  async load(sessionId: string, since: number): Promise<LoadedState> {
    if (!this.loading) {
      const wanted = new Map<string, number>();
      this.loading = { wanted, states: nextTurn().then(() => this.loadAll(wanted)) };
    }
    this.loading.wanted.set(sessionId, since);
    return (await this.loading.states).get(sessionId) ?? { version: 0, rows: [] };
  }

  async commit(writes: readonly SessionWrite[]): Promise<(number | null)[]> {
    try {
      return await this.commitTogether(writes);
    } catch (error) {
      if (writes.length === 1 || !isRefusal(error)) throw error;
    }
    // One session's write must not fail the others. It is tried again, and fails once it is alone.
    const versions: (number | null)[] = [];
    for (const write of writes) {
      const alone = await this.commitTogether([write]).catch((error) => {
        if (isRefusal(error)) return [null];
        throw error;
      });
      versions.push(...alone);
    }
    return versions;
  }

  watch(listener: (change: { approvals: boolean }) => void): void {
    this.listener = new Listener(this.config, (news) => {
      if (!news.startsWith(this.self)) listener({ approvals: news.endsWith("approvals") });
    });
  }

  async close(): Promise<void> {
    const ended = [this.listener?.close(), ...Object.values(this.pools).map((pool) => pool.end())];
    await Promise.race([Promise.allSettled(ended), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  }

  private async commitTogether(writes: readonly SessionWrite[]): Promise<(number | null)[]> {
    const versions = writes.map(nextVersion);
    const [result] = await this.send<{ stale: string[] }>("verdicts", {
      name: "commit",
      text: CALL_COMMIT,
      values: commitArguments(writes, versions, this.self),
    });
    const stale = new Set(result?.stale);
    return writes.map((write, index) => (stale.has(write.sessionId) ? null : (versions[index] ?? null)));
  }

  private async loadAll(wanted: Map<string, number>): Promise<Map<string, LoadedState>> {
    this.loading = undefined;
    const rows = await this.send<{ session_id: string; key: string; value: string | null; version: number }>(
      "verdicts",
      {
        name: "load",
        text: LOAD,
        values: [[...wanted.keys()], [...wanted.values()]],
      },
    );
    const states = new Map<string, LoadedState>();
    for (const row of rows) {
      const state = states.get(row.session_id) ?? { version: 0, rows: [] };
      states.set(row.session_id, state);
      if (row.key === VERSION_KEY) state.version = row.version;
      else state.rows.push(row);
    }
    return states;
  }

  private async send<Row>(pool: keyof PostgresDriver["pools"], query: pg.QueryConfig): Promise<Row[]> {
    try {
      return (await this.pools[pool].query(query)).rows;
    } catch (error) {
      throw new Error(`the PostgreSQL database failed: ${messageOf(error)}`, { cause: error });
    }
  }
}
