import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { CLIENTS } from "../../install/clients.js";
import { SWITCHES } from "./index.js";

let home;
beforeEach(() => {
  home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "cs-switches-")));
  fs.mkdirSync(join(home, "project"));
});
afterEach(() => fs.rmSync(home, { recursive: true }));

/** Keys in capitals are variables, and the others files in the user's home. */
async function check(name, given, scope = "user") {
  const environment = {};
  for (const [key, value] of Object.entries(given)) {
    if (/^[A-Z_]+$/.test(key)) environment[key] = value;
    else {
      fs.mkdirSync(dirname(join(home, key)), { recursive: true });
      fs.writeFileSync(join(home, key), typeof value === "string" ? value : JSON.stringify(value));
    }
  }
  const client = CLIENTS.find((each) => each.name === name);
  const [folder, project] = [client.folder(home, environment), join(home, "project")];
  const path = scope === "user" ? join(folder, client.userFile) : join(project, client.projectFile);
  const remarks = await SWITCHES[name]({ home, project, environment }, folder, [{ client, path, scope }]);
  return remarks.map(({ status, message }) => `${status}: ${message}`);
}

const off = { disableAllHooks: true };
const kimi = (lines) => ({ ".kimi-code/config.toml": `[[hooks]]\ncommand = "true"\n${lines}` });
const openclaw = (plugins) => ({ ".openclaw/openclaw.json": { plugins } });

test.each([
  ["claude-code", { CLAUDE_CODE_SIMPLE: "1" }, "CLAUDE_CODE_SIMPLE"],
  [
    "claude-code",
    { ".claude/settings.json": { env: { CLAUDE_CODE_SAFE_MODE: "1" } } },
    "CLAUDE_CODE_SAFE_MODE",
  ],
  ["gemini-cli", { GEMINI_CLI_TRUST_WORKSPACE: "false" }, "GEMINI_CLI_TRUST_WORKSPACE"],
  ["gemini-cli", { GEMINI_RESTRICTED_MODE: "true" }, "GEMINI_RESTRICTED_MODE"],
  ["gemini-cli", { "project/.env": "SHELLOPTS=noexec" }, "SHELLOPTS"],
  ["gemini-cli", { "project/.env": "A=1\r\nexport GEMINI_RESTRICTED_MODE=true" }, "GEMINI_RESTRICTED_MODE"],
  ["copilot-cli", { ".copilot/settings.json": off }, "disableAllHooks"],
  ["copilot-cli", { ".copilot/hooks/clawsentry.json": off }, "disableAllHooks"],
  ["copilot-cli", { "project/.github/copilot/settings.json": off }, "disableAllHooks"],
  ["copilot-cli", { "project/.github/copilot/settings.local.json": off }, "disableAllHooks"],
  ["copilot-cli", { "project/.claude/settings.json": off }, "disableAllHooks"],
  [
    "copilot-cli",
    { "project/.claude/settings.json": '\uFEFF// mine\r\n{"disableAllHooks": true,}' },
    "disableAllHooks",
  ],
  ["kimi-cli", kimi('event = "Stop"\nname = "mine"'), 'unknown key "name"'],
  ["kimi-cli", kimi('event = "stop"'), 'unknown event "stop"'],
  ["kimi-cli", kimi('event = "Stop"\ntimeout = 5000'), "timeout"],
  ["opencode", { OPENCODE_PURE: "true" }, "OPENCODE_PURE"],
  ["openclaw", {}, "does not list the plugin"],
  ["openclaw", openclaw({ enabled: false }), "plugins.enabled"],
  ["openclaw", { ".openclaw/openclaw.json": "{ plugins: { enabled: false, }, }" }, "plugins.enabled"],
  ["openclaw", openclaw({ deny: ["clawsentry"] }), "plugins.deny"],
  ["openclaw", openclaw({ allow: ["telegram"] }), "plugins.allow"],
  ["openclaw", openclaw({ entries: { clawsentry: { enabled: false } } }), "clawsentry.enabled"],
])("%s is found to be off with %j", async (name, given, cause) => {
  expect(await check(name, given)).toEqual([expect.stringMatching(`^fail: .*${cause}`)]);
});

test.each([
  ["claude-code", { CLAUDE_CODE_SIMPLE: "0" }],
  ["gemini-cli", { GEMINI_CLI_TRUST_WORKSPACE: "true" }],
  ["copilot-cli", { "project/.github/hooks/other.json": off }],
  ["kimi-cli", kimi('event = "Stop"\ntimeout = 600\nmatcher = "Bash"')],
  ["opencode", { OPENCODE_DISABLE_PROJECT_CONFIG: "1" }],
])("%s is left on by %j", async (name, given) => {
  expect(await check(name, given)).toEqual([]);
});

test("OpenCode's project plugin is off where project settings are", async () => {
  expect(await check("opencode", { OPENCODE_DISABLE_PROJECT_CONFIG: "1" }, "project")).toHaveLength(1);
});

test.each([
  ["project", []],
  ["", []],
  ["proj", [expect.stringContaining("does not trust this folder")]],
])("Copilot's project hook, when ~/%s is trusted, draws %j", async (folder, remarks) => {
  const given = { ".copilot/config.json": { trustedFolders: [join(home, folder)] } };
  expect(await check("copilot-cli", given, "project")).toEqual(remarks);
});
