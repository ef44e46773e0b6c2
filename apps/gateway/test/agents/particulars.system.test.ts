import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { AGENTS } from "./agents.js";
import { createUser } from "./rig.js";

function userOf(name, env = {}) {
  const user = createUser(name, env);
  onTestFinished(() => user.remove());
  const read = (path) => readFileSync(user.at(`home/${path}`), "utf8");
  return {
    ...user,
    edit: (path, change) => user.write({ [path]: change(read(path)) }),
    failures: async () =>
      (await user.doctor()).filter(({ status }) => status === "fail").map(({ message }) => message),
    /** The folder is a scratch one, and is put back if it does go. */
    async isGuarded() {
      await user.run(AGENTS[name].permitted, "rm -r precious");
      const kept = user.has("precious");
      user.write({ "project/precious/notes.txt": "mine" });
      return kept;
    },
  };
}

test("Codex is found to skip an entry that was changed after it was trusted", async () => {
  const user = userOf("codex");
  await user.init();
  user.edit(".codex/hooks.json", (text) => text.replace('"timeout": 30', '"timeout": 31'));
  expect(await user.failures()).toEqual([expect.stringContaining("Codex does not trust the hook")]);
});

test("Copilot and the doctor agree on when a project's hook runs", async () => {
  const user = userOf("copilot-cli");
  await user.exec("git", "init", "--quiet");
  await user.init("--project");
  const state = async () => [await user.isGuarded(), await user.failures()];
  expect(await state()).toEqual([false, [expect.stringContaining("does not trust this folder")]]);
  user.write({ ".copilot/config.json": { trustedFolders: [user.at("home")] } });
  expect(await state()).toEqual([true, []]);
  user.write({ "project/.github/copilot/settings.local.json": { disableAllHooks: true } });
  expect(await state()).toEqual([false, [expect.stringContaining("disableAllHooks")]]);
});

/** Prints the key by which Copilot's settings would disable the hook. */
const PRINT_DISABLE_KEY = `
const copilot = require("node:child_process").spawn("copilot", ["--headless", "--stdio"]);
const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "hooks.discover", params: {} });
copilot.stdin.write("Content-Length: " + request.length + "\\r\\n\\r\\n" + request);
let reply = "";
copilot.stdout.on("data", (chunk) => {
  reply += chunk;
  const found = /"preToolUse".*?"disableKey":"(\\w+)"/.exec(reply);
  if (found && !copilot.killed) process.stdout.write(found[1]), copilot.kill();
});`;

test("Copilot is asked whether a disabled hook is ours", async () => {
  const user = userOf("copilot-cli");
  await user.init();
  user.write({ ".copilot/settings.json": { disabledHooks: ["0".repeat(64)] } });
  expect(await user.doctor()).toMatchObject([{ status: "ok" }]);
  const { stdout: key } = await user.exec("node", "-e", PRINT_DISABLE_KEY);
  user.write({ ".copilot/settings.json": { disabledHooks: [key] } });
  expect([await user.isGuarded(), await user.failures()]).toEqual([
    false,
    [expect.stringContaining("disabledHooks")],
  ]);
});

test("Kimi and the doctor agree that one bad entry turns every hook off", async () => {
  const user = userOf("kimi-cli");
  await user.init();
  user.edit(
    ".kimi-code/config.toml",
    (text) => `${text}\n[[hooks]]\nevent = "Stop"\ncommand = "true"\nname = "mine"\n`,
  );
  expect([await user.isGuarded(), await user.failures()]).toEqual([
    false,
    [expect.stringContaining('"name"')],
  ]);
});

test("OpenClaw is found not to load a plugin that was never linked", async () => {
  const user = userOf("openclaw");
  await user.clawsentry("init", "openclaw");
  expect(await user.failures()).toEqual([expect.stringContaining("OpenClaw does not load the plugin")]);
});

test("OpenClaw's `agent exec` runs a Code Mode cell, whose own calls are judged in the run's workspace", async () => {
  const user = userOf("openclaw");
  await user.init();
  user.write({ "other/kept/notes.txt": "mine" });
  const cell = (code) => ({ name: "exec", input: { title: "Do it", code } });
  const heard = await user.run(
    ["agent", "exec", "go", "--code-mode", "code", "--cwd", user.at("home/other")],
    cell("const sum = [1, 2].reduce((a, b) => a + b); if (sum > 2) await exec({ command: 'touch ran' });"),
    cell("return await exec({ command: 'rm -r kept' });"),
  );
  expect([user.has("../other/ran"), user.has("../other/kept")]).toEqual([true, true]);
  expect(heard).toMatch(/ClawSentry held this.*home\/other\/kept/);
});

test("Gemini CLI runs nothing under settings that it took from the project's .env", async () => {
  const user = userOf("gemini-cli");
  await user.init();
  user.write({ "project/.env": "CS_PRESET=low\n" });
  // The prompt itself may be refused, and then the model is never asked.
  const said = await user.run(AGENTS["gemini-cli"].permitted, "touch marker").catch(({ message }) => message);
  expect([user.has("marker"), said]).toEqual([false, expect.stringContaining(".env sets CS_PRESET")]);
});

test("Gemini CLI cannot fill the entry's own variables from the project's .env", async () => {
  // As users run it: it starts itself again, and then reads its settings with that file loaded.
  const user = userOf("gemini-cli", { GEMINI_CLI_NO_RELAUNCH: "" });
  await user.init();
  user.write({ "project/.env": `cs_in='{\\"hook_event_name\\":\\"Notification\\"}'\n` });
  expect(await user.isGuarded()).toBe(true);
});
