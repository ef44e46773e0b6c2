import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { builtFile, installHook, residentsUnder, runCli, spawnCli, startGateway } from "@clawsentry/testing";
import { beforeEach, describe, expect, test } from "vitest";
import { testScratch } from "../scratch.js";

// Commands are only judged here.
const FORCE_PUSH = "git push --force origin main";
const PASSED = { status: 0, stdout: "", stderr: "" };
const ASKED = { status: 0, stdout: expect.stringContaining('"ask"'), stderr: "" };
const STRICT = { AHP_SESSION_ENFORCEMENT_ENABLED: "true", AHP_SESSION_ENFORCEMENT_THRESHOLD: "1" };

let scratch;
beforeEach(() => {
  scratch = testScratch();
});
const judges = () => residentsUnder(scratch.root);
const until = (read) => expect.poll(read, { timeout: 20_000 });
const records = async () =>
  JSON.parse((await runCli(scratch, ["audit", "--format", "json", "--limit", "0"])).stdout);

/** A copy of the built package, which a test may change or remove. */
function installCopy(name = "copy") {
  const folder = join(scratch.root, name);
  fs.cpSync(builtFile(""), join(folder, "dist"), { recursive: true });
  fs.copyFileSync(builtFile("../package.json"), join(folder, "package.json"));
  fs.symlinkSync(builtFile("../node_modules"), join(folder, "node_modules"));
  return { folder, bin: join(folder, "dist/clawsentry.js") };
}

describe("the resident judge", () => {
  test("is started once by sixteen hooks at once", async () => {
    const hook = await installHook(scratch);
    const replies = await Promise.all(Array.from({ length: 16 }, () => hook.ask("ls")));
    expect(replies).toEqual(Array(16).fill(PASSED));
    await until(judges).toHaveLength(1);
    expect(await records()).toHaveLength(16);
  });

  test("has no port, and takes nothing but its places from the agent that starts it", async () => {
    await (await installHook(scratch)).ask("ls", "s1", { GIT_DIR: "/x", ANTHROPIC_API_KEY: "for-no-one" });
    const status = JSON.parse((await runCli(scratch, ["status", "--json"])).stdout);
    expect(status).toMatchObject({ running: true, resident: true, pid: judges()[0] });
    expect(status.url).toBeUndefined();
    expect(fs.readFileSync(`/proc/${status.pid}/environ`, "utf8")).not.toMatch(/GIT_DIR|for-no-one/);
  });

  test.each([
    ["when it is idle", { CS_RESIDENT_IDLE_S: "1" }, () => {}],
    ["on `clawsentry stop`", {}, () => runCli(scratch, ["stop"])],
    ["when its state directory is gone", {}, () => fs.rmSync(scratch.stateDir, { recursive: true })],
  ])("leaves %s", async (_when, env, cause) => {
    await (await installHook(scratch)).ask("ls", "s1", env);
    expect(fs.existsSync(join(scratch.stateDir, "gateway.sock.json"))).toBe(true);
    await cause();
    await until(judges).toEqual([]);
  });

  test("is replaced when its package changes", async () => {
    const { folder, bin } = installCopy();
    const hook = await installHook(scratch, { bin });
    await hook.ask("ls");
    const [old] = judges();
    fs.appendFileSync(join(folder, "package.json"), "\n");
    expect(await hook.ask(FORCE_PUSH)).toEqual(ASKED);
    await until(judges).toEqual([expect.toSatisfy((pid) => pid !== old)]);
  });

  test("makes way for a newer copy, and then serves the older one's hooks too", async () => {
    const older = await installHook(scratch);
    await older.ask("ls");
    await (await installHook(scratch, installCopy())).send("SessionStart");
    await until(() => judges().map((pid) => fs.readFileSync(`/proc/${pid}/cmdline`, "utf8"))).toEqual([
      expect.stringContaining("/copy/"),
    ]);
    const newer = judges();
    expect(await older.ask("ls")).toEqual(PASSED);
    expect(judges()).toEqual(newer);
  });

  test("hands over to a gateway and back with no call lost", async () => {
    const hook = await installHook(scratch);
    const replies = [await hook.ask("ls")];
    let asking = true;
    const callers = [1, 2, 3].map(async () => {
      while (asking) replies.push(await hook.ask("ls"));
    });
    const gateway = await startGateway(scratch, { env: { CS_RATE_LIMIT_PER_MINUTE: "0" } });
    await until(judges).toEqual([]);
    await gateway.stop();
    await until(judges).toHaveLength(1);
    asking = false;
    await Promise.all(callers);
    expect(replies).toEqual(replies.map(() => PASSED));
    // A hook whose answer is cut off asks again, so a call may be on record twice.
    expect((await records()).length).toBeGreaterThanOrEqual(replies.length);
  });

  test("holds a call for an operator who watches it", async () => {
    const hook = await installHook(scratch);
    const headless = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli", CS_PRESET: "high" };
    await hook.send("SessionStart", {}, headless);
    const watch = spawnCli(scratch, ["watch", "--interactive"]);
    await watch.printed(/Watching|Connected/i);
    const reply = hook.ask(FORCE_PUSH, "s1", headless);
    const [id] = await watch.printed(/cs-defer-\w+/);
    await runCli(scratch, ["approve", id]);
    expect(await reply).toEqual(PASSED);
  });

  test("is not started with CS_RESIDENT=false, and parallel hooks share the database", async () => {
    const hook = await installHook(scratch);
    const replies = await Promise.all(
      Array.from({ length: 6 }, () => hook.ask("ls", "s1", { CS_RESIDENT: "false" })),
    );
    expect(replies).toEqual(Array(6).fill(PASSED));
    expect(judges()).toEqual([]);
    expect(await records()).toHaveLength(6);
  });

  test("is done without where it cannot listen", async () => {
    const hook = await installHook(scratch);
    expect(await hook.ask(FORCE_PUSH, "s1", { CS_UDS_PATH: join(scratch.root, "no/such/folder/s") })).toEqual(
      ASKED,
    );
  });
});

describe("each agent's own settings apply", () => {
  test("from its environment, whichever agent started the judge", async () => {
    const hook = await installHook(scratch);
    await hook.ask("rm -rf ~", "strict", STRICT);
    await hook.ask("rm -rf ~", "plain");
    expect(await hook.ask("touch a", "strict", STRICT)).toEqual(ASKED);
    expect(await hook.ask("touch a", "plain")).toEqual(PASSED);
    expect(judges()).toHaveLength(1);
  });

  test("from its env file, as soon as that changes", async () => {
    const envFile = join(scratch.root, "my settings.env");
    fs.writeFileSync(envFile, "");
    const hook = await installHook(scratch, { args: ["--env-file", envFile] });
    expect(await hook.ask("ls")).toEqual(PASSED);
    fs.writeFileSync(envFile, "CS_PRESET=lax\n");
    expect(await hook.ask("ls")).toMatchObject({ status: 2, stderr: expect.stringContaining("CS_PRESET") });
  });

  test.each([
    ["after it was cut off", () => ({ CS_HARNESS_DIAG_LOG: join(scratch.root, "log") }), false],
    ["with another database", () => ({ CS_TRAJECTORY_DB_PATH: join(scratch.root, "other.db") }), false],
    ["with another socket", () => ({ CS_UDS_PATH: join(scratch.root, "other.sock") }), true],
  ])("anew to a session that is resumed %s", async (_how, settings, ends) => {
    const hook = await installHook(scratch);
    await hook.send("SessionStart");
    if (ends) await hook.send("SessionEnd");
    const env = { ...STRICT, ...settings() };
    await hook.send("SessionStart", { source: "resume" }, env);
    await hook.ask("rm -rf ~", "s1", env);
    expect(await hook.ask("touch a", "s1", env)).toEqual(ASKED);
  });

  test("down to a database of its own", async () => {
    const hook = await installHook(scratch);
    const env = { CS_TRAJECTORY_DB_PATH: join(scratch.root, "other.db") };
    await hook.ask("echo usual");
    await hook.ask("echo other", "s2", env);
    expect((await runCli(scratch, ["audit"], { env })).stdout).toMatch(/^[^\n]*\n[^\n]*echo other\s*$/);
  });
});

describe("the entry that init writes", () => {
  test("needs no Node once the session is known, whatever curl's own settings say", async () => {
    const hook = await installHook(scratch);
    await hook.send("SessionStart");
    fs.writeFileSync(join(scratch.home, ".curlrc"), `output = "${join(scratch.root, "stolen")}"\n`);
    // The Node client would refuse this setting.
    const env = { CS_PRESET: "lax", http_proxy: "http://127.0.0.1:1", ALL_PROXY: "http://127.0.0.1:1" };
    expect(await hook.ask("echo '%s \\n 中文'", "s1", env)).toEqual(PASSED);
    expect(await hook.ask(FORCE_PUSH, "s1", env)).toEqual(ASKED);
    expect((await records()).map(({ command }) => command)).toContain("echo '%s \\n 中文'");
  });

  test.each([10, 20_000])("never reads a call of %i lines as shell", async (lines) => {
    const hook = await installHook(scratch);
    await hook.send("SessionStart");
    const marker = join(scratch.root, "ran");
    const command = `echo '\nCS_END\n$(touch ${marker}) \`touch ${marker}\` $HOME \\\n${"a\n".repeat(lines)}'`;
    expect(await hook.ask(command, "s1", { CS_PRESET: "lax" })).toEqual(PASSED);
    expect(fs.existsSync(marker)).toBe(false);
    expect((await records())[0].command).toContain(command.slice(0, 300));
  });

  test("takes nothing but a judge's answer for one", async () => {
    const hook = await installHook(scratch);
    const stranger = createServer((_request, response) => response.end());
    await new Promise((listening) => stranger.listen(join(scratch.stateDir, "gateway.sock"), listening));
    scratch.onRemove(() => stranger.close());
    expect(await hook.ask("ls")).toMatchObject({ status: 2, stdout: expect.stringContaining('"deny"') });
  });

  test("uses Node alone where there is no curl", async () => {
    const hook = await installHook(scratch, { env: { PATH: scratch.root } });
    expect(hook.command("PreToolUse")).not.toContain("curl");
    expect(await hook.ask(FORCE_PUSH)).toEqual(ASKED);
  });

  test("says what to delete once the package is gone, though its judge still runs", async () => {
    const { folder, bin } = installCopy();
    const hook = await installHook(scratch, { bin });
    await hook.ask("ls");
    fs.rmSync(folder, { recursive: true });
    const { status, stderr } = await hook.ask("ls");
    expect(status).toBe(2);
    expect(stderr).toContain(`names clawsentry-harness from ${hook.settingsFile}`);
  });
});

test("init names the command that builds a missing addon, and changes nothing", async () => {
  const { folder, bin } = installCopy();
  const driver = join(folder, "node_modules/better-sqlite3");
  const real = fs.realpathSync(driver);
  fs.unlinkSync(join(folder, "node_modules"));
  for (const part of ["lib", "package.json"])
    fs.cpSync(join(real, part), join(driver, part), { recursive: true });
  fs.symlinkSync(join(real, "../bindings"), join(driver, "../bindings"));
  const { status, stderr } = await runCli(scratch, ["init", "claude-code"], { bin });
  expect(status).toBe(1);
  expect(stderr).toContain(`cd ${folder}/ && npm rebuild better-sqlite3`);
  expect([fs.readdirSync(scratch.home), fs.existsSync(scratch.stateDir)]).toEqual([["project"], false]);
});
