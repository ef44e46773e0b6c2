import {
  closeSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { storeContract } from "../../test/contract.js";
import { expectFirstHistory, fixture } from "../../test/first-format.js";
import { add, approval, NOON } from "../../test/samples.js";
import { openSqliteStore } from "./index.js";

const root = mkdtempSync(join(tmpdir(), "cs-store-"));
afterAll(() => rmSync(root, { recursive: true }));
const newPath = () => join(mkdtempSync(join(root, "db-")), "state", "test.db");

async function open(path = newPath()) {
  const warnings: string[] = [];
  const store = await openSqliteStore(path, { now: () => NOON, onWarning: (text) => warnings.push(text) });
  onTestFinished(() => store.close());
  return { store, path, warnings };
}

describe("the contract", () =>
  storeContract(() => {
    const path = newPath();
    return (options) => openSqliteStore(path, options);
  }));

it("keeps the log short when each writer is a brief process, and another holds the file open", async () => {
  const { path } = await open();
  const sizes: number[] = [];
  for (let hook = 0; hook < 20; hook++) {
    const brief = await openSqliteStore(path, { now: () => NOON });
    await add(brief, { event_id: `event-${hook}` });
    await brief.close();
    sizes.push(statSync(`${path}-wal`).size);
  }
  expect(sizes.at(-1)).toBe(sizes[1]);
});

describe("opening", () => {
  it("makes files that only their owner can read", async () => {
    const { store, path } = await open();
    await add(store, {});
    const modes = [dirname(path), path, `${path}-wal`].map((each) => statSync(each).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
  });

  it("names a file that is no database, and leaves it alone", async () => {
    const path = join(root, "notes.txt");
    writeFileSync(path, "my notes, which are long enough to have a header");
    await expect(openSqliteStore(path)).rejects.toThrow(
      `Cannot open the database ${path}: file is not a database`,
    );
    expect(readFileSync(path, "utf8")).toContain("my notes");
    await expect(openSqliteStore(join(path, "below.db"))).rejects.toThrow(/below\.db: ENOTDIR/);
  });

  it("refuses a format from a later release", async () => {
    const path = join(root, "later.db");
    new Database(path).exec("pragma user_version = 999").close();
    await expect(openSqliteStore(path)).rejects.toThrow("newer ClawSentry (format 999");
  });

  it("reads the first format", async () => {
    const path = join(root, "format-1.db");
    new Database(path).exec(fixture("format-1.sql")).close();
    const { store } = await open(path);
    await expectFirstHistory(store);
  });
});

describe("faults", () => {
  it("waits out a short lock, names a long one, and undoes the state that it could not save", async () => {
    const { store, path } = await open();
    const other = new Database(path);
    onTestFinished(() => void other.close());
    other.exec("begin immediate");
    const waiting = store.state.update("s", (state) => state.set("grant", true));
    setImmediate(() => setImmediate(() => other.exec("rollback")));
    await waiting;

    other.exec("begin immediate");
    await expect(store.state.update("s", (state) => state.delete("grant"))).rejects.toThrow(
      "database is locked",
    );
    other.exec("rollback");
    expect(await store.problem()).toBeUndefined();
    expect(await store.state.update("s", (state) => state.get("grant"))).toBe(true);
  });

  it("sets a damaged file aside, and carries over session state and open approvals", async () => {
    const first = await open();
    await add(first.store, {});
    await first.store.transact("s", (tx) => {
      tx.state.set("enforced", true);
      tx.putApproval(approval());
    });
    await first.store.close();
    // The second page is the root of the log.
    const file = openSync(first.path, "r+");
    writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, 4096);
    closeSync(file);

    const { store, path, warnings } = await open(first.path);
    await expect(add(store, {})).rejects.toThrow("malformed");
    await add(store, { subject: "after" });
    expect(warnings.join()).toMatch(/damaged .* kept as .*test\.db\.damaged-\d+/);
    expect(readdirSync(dirname(path)).some((name) => name.includes(".damaged-"))).toBe(true);
    expect((await store.records()).records).toMatchObject([{ subject: "after" }]);
    expect(await store.state.update("s", (state) => state.get("enforced"))).toBe(true);
    expect(await store.openApprovals()).toHaveLength(1);
  });

  it("does not go on writing to a file that was deleted", async () => {
    const { store, path, warnings } = await open();
    await add(store, {});
    rmSync(dirname(path), { recursive: true });
    await add(store, { subject: "after" });
    expect(warnings.join()).toContain("deleted or replaced");
    expect((await (await open(path)).store.records()).records).toMatchObject([{ subject: "after" }]);
  });

  it("moves the write-ahead log into the database by itself", async () => {
    const { store, path } = await open();
    const large = { verdict: "block", subject: "x ".repeat(30_000) } as const;
    await add(store, ...Array.from({ length: 300 }, () => large));
    await vi.waitFor(() => expect(statSync(path).size).toBeGreaterThan(16_000_000), { timeout: 30_000 });
  });
});
