import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  builtFile,
  endProcess,
  installHook,
  residentsUnder,
  runCli,
  startGateway,
} from "@clawsentry/testing";
import { expect, test } from "vitest";
import { testScratch } from "./scratch.js";

/** A project whose agent's calls go through the installed hook. */
async function project(env = {}) {
  const scratch = testScratch();
  Object.assign(scratch.env, env);
  const hook = await installHook(scratch);
  const at = (path) => join(scratch.workspace, path);
  const event = (name, command) => hook.send(name, { tool_name: "Bash", tool_input: { command } });
  const write = (path, content = `my ${path}\n`) => {
    fs.mkdirSync(dirname(at(path)), { recursive: true });
    fs.writeFileSync(at(path), content);
  };
  return {
    scratch,
    hook,
    event,
    write,
    read: (path) => (fs.existsSync(at(path)) ? fs.readFileSync(at(path), "utf8") : undefined),
    remove: (path) => fs.rmSync(at(path), { recursive: true }),
    cli: (...args) => runCli(scratch, args, { cwd: scratch.workspace }),
    /** Does `act` in the command's place, and gives what the agent is told after it. */
    async call(command, act) {
      expect((await event("PreToolUse", command)).stdout).toBe("");
      act();
      const { stdout } = await event("PostToolUse", command);
      return stdout && JSON.parse(stdout).hookSpecificOutput;
    },
  };
}

test.each(["true", "false"])(
  "the agent is told how to get lost work back, with CS_RESIDENT=%s",
  async (resident) => {
    const { write, call, remove, read, cli } = await project({ CS_RESIDENT: resident });
    write("data/customers.json");
    const { hookEventName, additionalContext } = await call("npm test", () => remove("data"));
    expect(hookEventName).toBe("PostToolUse");
    await cli("undo", /clawsentry undo (\w+)/.exec(additionalContext)[1]);
    expect(read("data/customers.json")).toBe("my data/customers.json\n");
  },
);

test("a restore says whose later changes it replaced", async () => {
  const { write, call, cli } = await project();
  write("a.md");
  await call("./tidy", () => write("a.md", "tidied"));
  write("a.md", "mine");
  expect((await cli("undo", "--last")).stdout).toMatch(/had later changes too.*\n {2}a\.md\n/);
});

test("a shell in a deleted workspace is told how to find its checkpoint", async () => {
  const { scratch, write, call, remove, read } = await project();
  write("a.md");
  await call("./run", () => remove("."));
  const inDeleted = (args) => {
    const script = `mkdir "$0" && cd "$0" && rmdir "$0" && "$1" "$2" undo ${args} 2>&1`;
    const words = [scratch.workspace, process.execPath, builtFile("clawsentry.js")];
    return spawnSync("sh", ["-c", script, ...words], { env: scratch.env, encoding: "utf8" }).stdout;
  };
  expect(inDeleted("")).toContain("clawsentry undo --all");
  inDeleted(/^ {2}(\w{8}) /m.exec(inDeleted("--all"))[1]);
  expect(read("a.md")).toBe("my a.md\n");
});

test("the timeline leads to a diff, to one path and to before the session", async () => {
  const { hook, write, call, remove, read, cli } = await project();
  write("a.md");
  write("b.md");
  await hook.send("UserPromptSubmit", { prompt: "Tidy the notes" });
  await call("./tidy", () => {
    write("a.md", "tidied\x1b[2J\n");
    remove("b.md");
  });
  await hook.send("UserPromptSubmit", { prompt: "Add an index" });
  await call("./index", () => write("index.md"));

  const timeline =
    /^Session s1\n> Add an index\n.* 1 added +\.\/index\n> Tidy the notes\n {2}(\w{8}) .* 1 deleted, 1 modified +\.\/tidy\n/;
  const [, id] = timeline.exec((await cli("undo")).stdout);
  expect((await cli("undo", "show", id)).stdout).toContain(
    "modified a.md\n@@ -1,1 +1,1 @@\n-my a.md\n+tidied\\e[2J",
  );
  await cli("undo", id, "b.md");
  expect(["a.md", "b.md"].map(read)).toEqual(["tidied\x1b[2J\n", "my b.md\n"]);
  await cli("undo", "--session");
  expect(["a.md", "index.md"].map(read)).toEqual(["my a.md\n", undefined]);
});

test.each([
  [["show"], 2],
  [["--last", "--all"], 2],
  [["--staged"], 2],
  [["00000000"], 1],
  [["--session", "nobody"], 1],
])("undo %o is refused", async (args, status) => {
  expect((await runCli(testScratch(), ["undo", ...args])).status).toBe(status);
});

test.each(["status", "doctor"])("%s names what is not covered", async (command) => {
  const { scratch, write, call, cli } = await project();
  write("disk.img", "");
  fs.truncateSync(join(scratch.workspace, "disk.img"), 2 ** 32);
  await call("npm test", () => {});
  expect((await cli(command)).stdout).toMatch(/Not covered:? +disk\.img: it is too big to copy/);
});

test("a loss raises an alert, and the operator alone can see and restore it", async () => {
  const { scratch, write, call, remove, read } = await project({ CS_AUTH_TOKEN: "a".repeat(32) });
  const gateway = await startGateway(scratch);
  const get = async (path) => (await gateway.request(path)).json();
  write("notes.md");
  await call("npm test", () => remove("notes.md"));

  const { alerts } = await get("/report/alerts");
  expect(alerts).toMatchObject([{ metric: "work_lost", severity: "high", details: { paths: ["notes.md"] } }]);
  const [{ id }] = (await get("/report/session/s1/changes")).checkpoints;
  const restore = `/ahp/checkpoints/${id}/restore`;
  const headers = { authorization: `Bearer ${scratch.env.CS_AUTH_TOKEN}` };
  for (const [method, path] of [
    ["GET", "/report/session/s1/changes"],
    ["GET", `/ahp/checkpoints/${id}`],
    ["POST", restore],
  ])
    expect((await fetch(gateway.url + path, { method, headers })).status).toBe(401);

  expect((await get(`/ahp/checkpoints/${id}`)).files).toMatchObject([
    { path: "notes.md", change: "deleted" },
  ]);
  expect(await (await gateway.request(restore, {})).json()).toMatchObject({ restored: 1 });
  expect(read("notes.md")).toBe("my notes.md\n");
});

test("kill -9 during a save loses no earlier state, and harms no later one", async () => {
  const { scratch, event, write, call, remove, read, cli } = await project();
  write("first.md");
  await call("./first", () => remove("first.md"));
  const names = Array.from({ length: 1500 }, (_, n) => `many/${n % 20}/${n}`);
  for (const name of names) write(name);

  const objects = join(scratch.stateDir, "checkpoints/objects");
  const killed = event("PreToolUse", "./second");
  while (fs.readdirSync(objects).length < 50) await delay(1);
  for (const pid of residentsUnder(scratch.root)) endProcess(pid);
  await killed;
  await cli("undo", "--last");
  expect(read("first.md")).toBe("my first.md\n");

  await call("./third", () => remove("many"));
  await cli("undo", "--last");
  expect(names.map(read)).toEqual(names.map((name) => `my ${name}\n`));
});
