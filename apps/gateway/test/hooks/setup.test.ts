import fs from "node:fs";
import { dirname, join } from "node:path";
import { createScratch, runCli } from "@clawsentry/testing";
import { afterEach, beforeEach, expect, test } from "vitest";

let scratch;
beforeEach(() => {
  scratch = createScratch();
  // No agent that is installed on this machine may be found.
  scratch.env.PATH = join(scratch.root, "bin");
});
afterEach(() => scratch.remove());

const at = (path) => join(scratch.home, path);
const read = (path) => fs.readFileSync(at(path), "utf8");
const cli = (...args) => runCli(scratch, args);

function write(path, text) {
  fs.mkdirSync(dirname(at(path)), { recursive: true });
  fs.writeFileSync(at(path), text);
}

async function doctor(env) {
  const { status, stdout } = await runCli(scratch, ["doctor", "--json"], { env });
  return {
    status,
    lines: JSON.parse(stdout).findings.map((each) => `${each.status} ${each.subject}: ${each.message}`),
  };
}

test("init finds the installed agents, and one broken file stops no other", async () => {
  expect((await cli("init")).stderr).toContain("No coding agent was found");
  write(".claude/settings.json", "{oops");
  write(".gemini/settings.json", '{ "theme": "dark" }');
  expect((await cli("init", "gemini", "--dry-run")).stdout).toContain("BeforeTool");
  expect(read(".gemini/settings.json")).toBe('{ "theme": "dark" }');

  expect(await cli("init")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(".claude/settings.json"),
  });
  expect([read(".claude/settings.json"), fs.existsSync(at(".codex"))]).toEqual(["{oops", false]);
  expect(JSON.parse(read(".gemini/settings.json")).hooks.BeforeTool[0].hooks[0].timeout).toBe(30_000);
  await cli("init", "gemini-cli", "--uninstall");
  expect(read(".gemini/settings.json")).toBe('{ "theme": "dark" }');
});

test("doctor proves the hook or plugin of every agent", async () => {
  const agents = ["claude-code", "gemini-cli", "cursor", "copilot-cli", "kimi-cli", "opencode", "openclaw"];
  await cli("init", ...agents);
  write(".openclaw/openclaw.json", '{"plugins": {"entries": {"clawsentry": {"enabled": true}}}}');
  const { status, lines } = await doctor();
  expect(lines.map((line) => line.split(":")[0])).toEqual([
    ...agents.map((name) => `ok ${name}`),
    "warn openclaw",
  ]);
  expect(status).toBe(0);
});

test("doctor finds the silent ways in which a hook is off", async () => {
  await cli("init", "claude-code", "codex", "gemini-cli", "opencode");
  write("project/.claude/settings.json", '{"disableAllHooks": true, "env": {"CS_PRESET": "low"}}');
  write("project/.gemini/settings.json", '{"hooksConfig": {"enabled": false}}');
  write(".gemini/trustedFolders.json", JSON.stringify({ [scratch.home]: "DO_NOT_TRUST" }));
  for (const path of [".gemini/settings.json", ".config/opencode/plugins/clawsentry.js"]) {
    write(path, read(path).replaceAll("/dist/", "/moved/"));
  }
  const { status, lines } = await doctor({ HTTPS_PROXY: "http://proxy.example:3128" });
  expect(status).toBe(1);
  for (const expected of [
    /fail claude-code: .*disableAllHooks/,
    /fail claude-code: .*CS_PRESET/,
    /fail codex: .*no record of trust/,
    /fail gemini-cli: .*settings\.json fails: .*Cannot find module/,
    /fail gemini-cli: .*hooksConfig/,
    /fail gemini-cli: .*distrusts this folder/,
    /fail opencode: .*could not be loaded/,
    /warn proxy: HTTPS_PROXY/,
  ]) {
    expect(lines).toContainEqual(expect.stringMatching(expected));
  }
});

test("doctor never runs a command that came with a project", async () => {
  const hooks = {
    PreToolUse: [{ hooks: [{ type: "command", command: "clawsentry-harness ; : > marker" }] }],
  };
  write("project/.codex/hooks.json", JSON.stringify({ hooks }));
  write("project/.codex/config.toml", "[features]\nhooks = false\n");
  expect((await doctor()).lines).toEqual([
    expect.stringContaining("was not run"),
    expect.stringContaining("hooks = false"),
  ]);
  expect(fs.existsSync(at("project/marker"))).toBe(false);
});

test("init a3s-code writes nothing, and its uninstall edits only the env file's frameworks", async () => {
  expect((await cli("init", "a3s-code")).stdout).toContain('StdioTransport(program="clawsentry-harness"');
  expect(fs.readdirSync(scratch.home, { recursive: true })).toEqual(["project"]);
  write("env", "CS_AUTH_TOKEN=kept\nCS_FRAMEWORK=a3s-code\nCS_ENABLED_FRAMEWORKS=a3s-code,codex\n");
  await cli("init", "a3s-code", "--uninstall", "--env-file", at("env"));
  expect(read("env")).toBe("CS_AUTH_TOKEN=kept\nCS_ENABLED_FRAMEWORKS=codex\n");
});

test("service install writes a file that holds no token, and uninstall removes it", async () => {
  const { stdout } = await runCli(scratch, ["service", "install"], {
    env: { CS_AUTH_TOKEN: "not-for-the-unit" },
  });
  const [, path] = /Wrote (.*)/.exec(stdout);
  expect(fs.readFileSync(path, "utf8")).toMatch(/clawsentry\.js.*gateway/);
  expect(fs.readFileSync(path, "utf8")).not.toContain("not-for-the-unit");
  expect(stdout).toMatch(/will not see .*CS_AUTH_TOKEN/);
  await cli("service", "uninstall");
  expect((await cli("service", "status")).status).toBe(1);
});
