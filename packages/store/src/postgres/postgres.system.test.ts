import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Postgres, startPostgres } from "@clawsentry/testing/postgres";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { storeContract } from "../../test/contract.js";
import { expectFirstHistory, fixture } from "../../test/first-format.js";
import { add, alert, approval, NOON } from "../../test/samples.js";
import { copyToPostgres } from "../copy.js";
import { openSqliteStore } from "../sqlite/index.js";
import { openPostgresStore } from "./index.js";

let server: Postgres;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.remove());

async function open(url: string) {
  const store = await openPostgresStore(url, { now: () => NOON });
  onTestFinished(() => store.close());
  return store;
}

describe("the contract", () =>
  storeContract(() => {
    const url = server.createDatabase();
    return (options) => openPostgresStore(url, options);
  }));

it("reads the first format", async () => {
  const url = server.createDatabase();
  const client = new pg.Client(url);
  await client.connect();
  await client.query(fixture("format-1.postgres.sql"));
  await client.end();
  await expectFirstHistory(await open(url));
});

async function run(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

it("keeps to its schema, and obeys the URL's other options", async () => {
  const url = server.createDatabase();
  await add(await open(`${url}?options=-c%20search_path%3Dpublic+-c+application_name%3Dmine`), {});
  expect(await run(url, "select count(*)::int from clawsentry.log")).toEqual([{ count: 1 }]);
  await expect(open(`${url}?options=-c%20no_such_setting%3D1`)).rejects.toThrow("no_such_setting");
});

it("takes over the tables that a URL's options once put in public", async () => {
  const url = server.createDatabase();
  await run(url, fixture("format-1.postgres.sql").replaceAll("clawsentry.", "public."));
  await expectFirstHistory(await open(`${url}?options=-c%20work_mem%3D8MB`));
});

it("commits the other sessions of a group in which one write is refused", async () => {
  const url = server.createDatabase();
  const store = await open(url);
  await run(url, "alter table clawsentry.log add check (session_id <> 'bad')");
  const results = await Promise.allSettled(["a", "bad", "b"].map((session_id) => add(store, { session_id })));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
});

it("lets gateways start together on an empty database", async () => {
  const url = server.createDatabase();
  const stores = await Promise.all([url, url, url].map(open));
  await Promise.all(stores.map((store) => add(store, {})));
  expect(await stores[0]?.lastId()).toBe(3);
});

it("names a database that it cannot open, without the password", async () => {
  const url = `${server.createDatabase().replace("test@", "test:hunter2@")}_missing`;
  const { message } = await openPostgresStore(url).catch((error) => error);
  expect(message).toMatch(
    /^Cannot open the PostgreSQL database 127\.0\.0\.1:\d+\/test_\d+_missing: .* does not exist/,
  );
  expect(message).not.toContain("hunter2");
  await expect(openPostgresStore("mysql://db")).rejects.toThrow("must start with postgres://");
});

it("fails while the server is down, then works and hears of other gateways again", async () => {
  const url = server.createDatabase();
  const [one, other] = [await open(url), await open(url)];
  await add(one, {});
  await server.crash();
  await expect(add(one, {})).rejects.toThrow("the PostgreSQL database failed");
  expect(await one.problem()).toContain("ECONNREFUSED");
  await server.start();
  expect(await one.problem()).toBeUndefined();

  const heard = vi.fn();
  other.onCommit(heard);
  await vi.waitFor(
    async () => {
      await one.transact("s", (tx) => tx.putApproval(approval()));
      expect(heard).toHaveBeenCalledWith({ approvals: true });
    },
    { timeout: 30_000 },
  );
  expect((await other.records()).records).toHaveLength(1);
});

it("adds a SQLite history to a database in use, and only what is new the second time", async () => {
  const folder = mkdtempSync(join(tmpdir(), "cs-copy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "test.db");
  const local = await openSqliteStore(path, { now: () => NOON });
  await add(local, ...Array.from({ length: 1200 }, (_, index) => ({ session_id: `s${index % 3}` })));
  await local.transact("s0", (tx) => {
    tx.state.set("from", "local");
    tx.putApproval(approval({ session_id: "s0" }));
    tx.putAlert(alert());
  });
  await local.state.update("s1", (state) => state.set("from", "local"));

  const url = server.createDatabase();
  const fleet = await open(url);
  await add(fleet, { session_id: "s1" });
  await fleet.state.update("s1", (state) => state.set("from", "fleet"));

  const progress = vi.fn();
  await copyToPostgres(path, url, progress);
  expect(progress).toHaveBeenCalledWith({ stage: "log", copied: 500, total: 1200 });
  expect(await fleet.openApprovals()).toHaveLength(1);
  await fleet.transact("s0", (tx) => tx.putApproval(approval({ state: "resolved" })));

  await add(local, { session_id: "s2" });
  await local.close();
  await copyToPostgres(path, url);
  expect((await fleet.totals([0]))[0]).toMatchObject({ records: 1202, active_sessions: 3 });
  expect(await fleet.openApprovals()).toEqual([]);
  expect((await fleet.alerts()).unacknowledged).toBe(1);
  const states = await fleet.stateOf(["s0", "s1"]);
  expect([...states.values()].map((entries) => entries.get("from"))).toEqual(["local", "fleet"]);
});
