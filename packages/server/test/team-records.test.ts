import { mkdtempSync, rmSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseMessage } from "@clawsentry/ahp/wire";
import { createEngine } from "@clawsentry/engine";
import { openSqliteStore } from "@clawsentry/store/sqlite";
import { createSupervisor } from "@clawsentry/supervisor";
import { memberReportSchema } from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";

// Commands are only judged.
const FORCE_PUSH = "git push --force origin main";

let folder, gateway, clock;

async function open(name, link?) {
  const store = await openSqliteStore(join(folder, name));
  const engine = createEngine({ state: store.state });
  const supervisor = createSupervisor({ store, engine, link, now: () => ++clock });
  const close = () => supervisor.close().then(store.close);
  onTestFinished(close);
  return { store, supervisor, close };
}

/** Its reports pass the same limits and schema as over HTTP. */
async function member(name = "member.db", projectOf = () => "app") {
  const membership = {
    joinedAt: 1,
    machine: "laptop",
    policy: () => undefined,
    keepPolicy() {},
    async send(report) {
      const read = parseMessage(Buffer.from(JSON.stringify(report)).toString("latin1"));
      if ("problem" in read) throw new Error(read.problem);
      return gateway.supervisor.team.receive("ana", v.parse(memberReportSchema, read.message));
    },
  };
  const opened = await open(name, { membership: () => membership, version: "1", projectOf, stays: false });
  const call = (tool, input, sessionId = "s") =>
    opened.supervisor.judge({ type: "pre_action", sessionId, call: { tool, input, cwd: "/home/dev/app" } });
  return {
    ...opened,
    call,
    async echo(...words) {
      for (const word of words) await call("Bash", { command: `echo ${word}` });
    },
    report: async () => expect(await opened.supervisor.reportToTeam()).toBeUndefined(),
  };
}

const arrived = async () => (await gateway.store.records({ limit: 1000 })).records;
const echoes = async () => (await arrived()).map(({ subject }) => subject.slice("echo ".length)).sort();

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "cs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  clock = Date.now();
  gateway = await open("gateway.db");
});

describe("each record arrives once", () => {
  test("after the database was deleted under its judge", async () => {
    const ana = await member();
    await ana.echo("a", "b");
    await ana.report();
    for (const ending of ["", "-wal", "-shm"]) rmSync(join(folder, `member.db${ending}`));
    await ana.store.lastId();
    await ana.echo("c", "d", "e");
    await ana.report();
    await (await member()).report();
    expect(await echoes()).toEqual(["a", "b", "c", "d", "e"]);
  });

  test("after a new database took over the state of a damaged one", async () => {
    const [damaged, fresh] = [await member(), await member("fresh.db")];
    await damaged.echo("a", "b");
    await damaged.report();
    for (const [session, entries] of await damaged.store.stateOf(["clawsentry:outbox"]))
      await fresh.store.transact(session, ({ state }) => {
        for (const [key, value] of entries) state.set(key, value);
      });
    await fresh.echo("c", "d", "e");
    await fresh.report();
    expect(await echoes()).toEqual(["a", "b", "c", "d", "e"]);
  });

  test.each([[["d"]], [["d", "e"]], [["d", "e", "f"]]])(
    "from a backup or a machine's image that goes on with %j",
    async (later) => {
      const first = await member();
      await first.echo("a");
      await first.report();
      await first.close();
      await copyFile(join(folder, "member.db"), join(folder, "copy.db"));
      const [original, copy] = [await member(), await member("copy.db")];
      await copy.report();
      await original.echo("b", "c");
      await copy.echo(...later);
      await original.report();
      await copy.report();
      expect(await echoes()).toEqual(["a", "b", "c", ...later]);
    },
  );

  test("when two processes send it at once", async () => {
    const [one, other] = [await member(), await member()];
    await one.echo("a", "b");
    await Promise.all([one.report(), other.report()]);
    expect(await echoes()).toEqual(["a", "b"]);
  });

  test("from a project with a very long name", async () => {
    const ana = await member("member.db", () => "x".repeat(600));
    await ana.echo("a");
    await ana.report();
    expect(await echoes()).toEqual(["a"]);
  });
});

test.each([
  ["values", { rows: Array(240_000).fill(0) }],
  ["bytes", { note: "\u0001".repeat(1_000_000) }],
])("approvals with many %s hold up no report", async (_what, more) => {
  const ana = await member();
  for (const session of ["s1", "s2"]) await ana.call("Bash", { command: FORCE_PUSH, ...more }, session);
  await ana.report();
  expect(await gateway.supervisor.approvals()).toMatchObject(Array(2).fill({ command: FORCE_PUSH }));
});

test.each([
  ["Write", { file_path: "a.md", content: "a private draft" }],
  ["apply_patch", { command: "*** Begin Patch\n*** Add File: a.md\n+a private draft\n*** End Patch" }],
  ["str_replace_editor", { command: "create", path: "a.md", file_text: "a private draft" }],
])("the file that %s writes stays on the member's machine", async (tool, input) => {
  const ana = await member();
  await ana.call(tool, input);
  await ana.report();
  expect(await arrived()).toMatchObject([{ tool, verdict: "allow" }]);
  expect(JSON.stringify(await arrived())).not.toContain("private draft");
});

test("a machine with a new database is listed once", async () => {
  await gateway.supervisor.team.invite({ name: "ana", role: "member" }, "lee");
  for (const name of ["old.db", "new.db"]) await (await member(name)).report();
  expect((await gateway.supervisor.team.members())[0].machines).toHaveLength(1);
});
