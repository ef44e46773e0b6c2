import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "smol-toml";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { withoutA3s } from "./a3s-code.js";
import { CLIENTS } from "./clients.js";
import { hookCommand } from "./command.js";
import { applyChange } from "./file-change.js";
import { JsonText } from "./json-edit.js";
import { planInstall, planUninstall } from "./plan.js";
import { describeService } from "./service.js";

const launch = {
  node: "/usr/bin/node",
  script: "/opt/clawsentry-harness.cjs",
  plugins: "/opt/p.cjs",
  variables: {},
};
const client = (name) => CLIENTS.find((each) => each.name === name);
const read = (path) => fs.readFileSync(path, "utf8");

let root, file;
const install = (name, how = launch) =>
  planInstall(client(name), file, how).map((change) => applyChange(change));
const uninstall = (name) => planUninstall(client(name), file).map((change) => applyChange(change));

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), "install-"));
  file = join(root, "settings.json");
});
afterEach(() => fs.rmSync(root, { recursive: true }));

test("the entry names no variable in a way that Gemini CLI would fill in from a project's .env", () => {
  const direct = { curl: "/usr/bin/curl", cat: "/bin/cat", socket: "/state/gateway.sock" };
  const command = hookCommand({ ...launch, direct }, "gemini-cli", file, "judges calls");
  expect(command).toContain(direct.curl);
  expect(command).not.toMatch(/\$\w|\$\{[\w.-]+\}|\$\{[^}]*:-/);
});

test("the Node client gets the whole deadline unless curl may have spent it", () => {
  const direct = { curl: "false", cat: "cat", socket: join(root, "gateway.sock") };
  const command = hookCommand({ ...launch, node: "echo", direct }, "codex", file, "judges calls");
  const deadline = () => execFileSync("/bin/sh", ["-c", command], { input: "{}", encoding: "utf8" });
  expect(deadline()).toContain("--default-deadline-ms 20000\n");
  fs.writeFileSync(direct.socket, "");
  expect(deadline()).toContain("--default-deadline-ms 4500\n");
});

test.each(CLIENTS.map(({ name }) => name))(
  "%s: is added once, follows a move, and leaves nothing behind",
  (name) => {
    install(name);
    const first = read(file);
    expect(install(name).filter(Boolean)).toEqual([]);
    install(name, { ...launch, script: "/new/clawsentry-harness.cjs", plugins: "/new/p.cjs" });
    expect(read(file)).toBe(first.replaceAll("/opt", "/new"));
    uninstall(name);
    expect(fs.readdirSync(root).filter((each) => !each.endsWith(".bak"))).toEqual([]);
  },
);

describe("the rest of a file", () => {
  const theirs = '{"matcher":"Bash","hooks":[{"type":"command","command":"mine.sh"}]}';

  test.each([
    [
      "claude-code",
      `{\n\t"big": 12345678901234567890,\n\t"hooks": {\n\t\t"PreToolUse": [${theirs}]\n\t},\n\t"é": "\\u00e9"\n}`,
    ],
    ["claude-code", '\uFEFF{\r\n    "model": "x"\r\n}\r\n'],
    ["codex", `{"hooks":{"Stop":[${theirs}]}}`],
    ["gemini-cli", '{\n  // why\n  "theme": "dark" // mine\n  /* more */\n}\n'],
    ["gemini-cli", "{\n  // only a note\n}\n"],
    [
      "cursor",
      '{\n  "version": 1,\n  "hooks": {\n    "preToolUse": [\n      { "command": "mine.sh" }\n    ]\n  }\n}\n',
    ],
    ["kimi-cli", '# mine\nhooks = []\n\n[models.a]\nkey = "v" # note\n'],
    ["kimi-cli", '[[hooks]]\r\nevent = "Stop"\r\ncommand = "mine.sh"'],
  ])("of %s comes back byte for byte: %j", (name, text) => {
    fs.writeFileSync(file, text);
    const [backup] = install(name);
    expect(read(backup)).toBe(text);
    expect(client(name).format.find(read(file).replace("\uFEFF", "")).command).toContain(
      `--framework ${name}`,
    );
    if (text.includes("\r\n")) expect(read(file)).not.toMatch(/[^\r]\n/);
    uninstall(name);
    expect(read(file)).toBe(text);
  });

  test("is kept for any JSON in any layout", () => {
    const { format } = client("claude-code");
    const settings = fc.dictionary(
      fc.string().filter((key) => key !== "hooks"),
      fc.jsonValue(),
      { minKeys: 1 },
    );
    const property = fc.property(settings, fc.constantFrom(0, 2, "\t"), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const added = format.add(text, launch);
      expect(JSON.parse(added)).toEqual({ ...JSON.parse(text), hooks: expect.any(Object) });
      expect(format.remove(added)).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("keeps the user's hook that shares a group with an older entry of ours", () => {
    const hooks = [{ command: "clawsentry-harness --framework claude-code --async" }, { command: "mine.sh" }];
    fs.writeFileSync(file, JSON.stringify({ hooks: { Notification: [{ hooks }] } }));
    install("claude-code");
    expect(JSON.parse(read(file)).hooks.Notification).toEqual([{ hooks: [{ command: "mine.sh" }] }]);
  });

  test("keeps a user's hook that only mentions ClawSentry", () => {
    const text = JSON.stringify({
      hooks: {
        Stop: [{ hooks: [{ command: "clawsentry audit --limit 5" }, { command: "~/clawsentry/notify" }] }],
      },
    });
    expect(client("codex").format.remove(text)).toBe(text);
  });

  test("keeps a comment from swallowing what follows a removed member", () => {
    expect(new JsonText('{"a": 1, // note\n"b": 2}', true).remove(["b"]).value).toEqual({ a: 1 });
  });
});

test.each([
  ["claude-code", '{"a": 1,\n}', "(2:1)"],
  ["claude-code", '{"a": 1} // note', "Unexpected"],
  ["codex", "[]", "no JSON object"],
  ["codex", '{"hooks": []}', "not an object"],
  ["codex", '{"hooks": {"PreToolUse": {}}}', "not a list"],
  ["codex", Buffer.from('\uFEFF{"a":1}', "utf16le"), "utf-8"],
  ["kimi-cli", "a = ", "TOML"],
  ["kimi-cli", 'hooks = [{ event = "Stop", command = "x" }]', "[[hooks]]"],
  ["opencode", "export const Mine = 1;", "not written by ClawSentry"],
])("%s: refuses %j", (name, text, cause) => {
  fs.writeFileSync(file, text);
  expect(() => install(name)).toThrow(cause);
  expect(fs.readdirSync(root)).toEqual(["settings.json"]);
  expect(fs.readFileSync(file)).toEqual(Buffer.from(text));
});

test("writes through a link, keeps the mode, and drops a mark that would hide the file from Codex", () => {
  fs.writeFileSync(join(root, "real"), "\uFEFF{}", { mode: 0o640 });
  fs.symlinkSync("real", file);
  install("codex");
  expect(fs.readlinkSync(file)).toBe("real");
  expect(fs.statSync(file).mode & 0o777).toBe(0o640);
  expect(JSON.parse(read(file)).hooks.PreToolUse[0].hooks[0].onFailure).toBe("block");
});

test("does not overwrite a file that changed after it was read", () => {
  const [change] = planInstall(client("codex"), file, launch);
  fs.writeFileSync(file, "{}");
  expect(() => applyChange(change)).toThrow("changed meanwhile");
});

test("gives Kimi only the keys that it accepts", () => {
  install("kimi-cli");
  expect(parse(read(file)).hooks.map(Object.keys)).toEqual(Array(7).fill(["event", "command", "timeout"]));
});

test("quotes paths for the shell, and turns a failure into a denial", () => {
  const script = `/a b/it's $HOME/"x"`;
  const echoed = execFileSync("sh", [
    "-c",
    hookCommand({ ...launch, node: "/bin/echo", script }, "codex", file, "judges calls"),
  ]);
  expect(String(echoed)).toContain(`${script} --framework codex`);
  const failing = hookCommand({ ...launch, node: "/bin/false" }, "codex", file, "judges calls");
  expect(() => execFileSync("sh", ["-c", failing], { stdio: "pipe" })).toThrow(
    expect.objectContaining({ status: 2 }),
  );
});

test.each([
  ["CS_AUTH_TOKEN=t\nCS_FRAMEWORK=a3s-code\nCS_ENABLED_FRAMEWORKS=a3s-code\n", "CS_AUTH_TOKEN=t\n"],
  [
    'export CS_ENABLED_FRAMEWORKS="codex, A3S-Code,openclaw" # all\r\nA=1',
    'export CS_ENABLED_FRAMEWORKS="codex,openclaw" # all\r\nA=1',
  ],
  ["# CS_FRAMEWORK=a3s-code\nCS_FRAMEWORK = codex", "# CS_FRAMEWORK=a3s-code\nCS_FRAMEWORK = codex"],
])("takes a3s-code out of %j", (text, expected) => expect(withoutA3s(text)).toBe(expected));

test("escapes a service's paths for systemd and for launchd", () => {
  const options = {
    home: "/h",
    environment: {},
    uid: 501,
    argv: ["/n", "/a b/$x%&"],
    variables: { A: "1%<" },
    logFile: "/l",
  };
  const unit = describeService({ ...options, platform: "linux" });
  expect(unit.path).toBe("/h/.config/systemd/user/clawsentry.service");
  expect(unit.text).toContain('ExecStart="/n" "/a b/$$x%%&"\nEnvironment="A=1%%<"\n');
  const agent = describeService({ ...options, platform: "darwin" });
  expect(agent.text).toContain("<string>/a b/$x%&#38;</string>");
  expect(agent.text).toContain("<key>A</key><string>1%&#60;</string>");
});

test("a hook that fails at the end of a turn does not make the agent go on", () => {
  const script = join(root, "clawsentry-harness.cjs");
  fs.writeFileSync(script, 'console.log(\'{"decision":"deny"}\'); process.exit(2);');
  install("claude-code", { ...launch, node: process.execPath, script });
  const [{ command }] = JSON.parse(read(file)).hooks.Stop[0].hooks;
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe("");
});
