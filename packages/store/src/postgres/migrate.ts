import pg from "pg";
import { MIGRATIONS, migrationsFrom } from "../migrations.js";
import { CREATE_COMMIT, WRITE_LOCK } from "./commit.js";

/** The tables have plain names, so they keep to a schema of their own. */
export const SCHEMA = "clawsentry";
/** An entry says which version wrote or deleted it, so that a gateway reads only what it has missed. */
const DIALECT = { integer: "bigint", entry: "value text, version bigint not null" };

const TABLES = ["format", "log", "session_state", "approvals", "alerts", "sessions", "buckets"];
const FIND_TABLES = `
  select relnamespace::regnamespace::text as schema from pg_class
  where oid = to_regclass('session_state') and to_regclass('log_by_session') is not null`;

async function connected<Result>(
  config: pg.ClientConfig,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(config);
  client.on("error", () => {});
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

/** The first release let a URL's own options replace ours, and then kept its tables where those led. */
async function adoptTables(client: pg.Client, config: pg.ClientConfig, options: string): Promise<void> {
  const { rows } = await connected({ ...config, options }, (earlier) => earlier.query(FIND_TABLES));
  for (const { schema } of rows)
    await client.query(
      TABLES.map((table) => `alter table ${schema}.${table} set schema ${SCHEMA}`).join(";"),
    );
}

/** Gateways may start together: the lock lets one migrate, and the others then find nothing to do. */
export async function migrate(config: pg.ClientConfig, urlOptions: string): Promise<void> {
  await connected(config, async (client) => {
    await client.query(`begin; select pg_advisory_xact_lock(${WRITE_LOCK})`);
    // Even "if not exists" needs the right to create schemas, which an owner of this one may lack.
    const found = await client.query("select 1 from pg_namespace where nspname = $1", [SCHEMA]);
    if (found.rowCount === 0) await client.query(`create schema ${SCHEMA}`);
    if (urlOptions && (await client.query(FIND_TABLES)).rowCount === 0)
      await adoptTables(client, config, urlOptions);
    await client.query("create table if not exists format (version integer not null)");
    const version: number = (await client.query("select version from format")).rows[0]?.version ?? 0;
    if (version !== MIGRATIONS.length) {
      await client.query(migrationsFrom(version, DIALECT));
      await client.query(`delete from format; insert into format values (${MIGRATIONS.length})`);
    }
    await client.query(CREATE_COMMIT);
    await client.query("commit");
  });
}
