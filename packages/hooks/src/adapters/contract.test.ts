import { readFileSync } from "node:fs";
import { noObjection } from "@clawsentry/ahp/wire";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runHook } from "../hook/run-hook.js";
import { ADAPTERS, findByName } from "./index.js";

const cwd = "/home/dev/project";
const claudeStyle = (hook_event_name, tool_name) => (command) => ({
  session_id: "s1",
  cwd,
  hook_event_name,
  tool_name,
  tool_input: { command },
});
const claudeDenial = ({ hookSpecificOutput: output }) =>
  output.permissionDecision === "deny" && output.permissionDecisionReason;

/** What each client sends for a shell call, and the reason that it would read from a denial. */
const CLIENTS = {
  "claude-code": { call: claudeStyle("PreToolUse", "Bash"), denial: claudeDenial, asks: true, changes: true },
  codex: { call: claudeStyle("PreToolUse", "Bash"), denial: claudeDenial },
  "kimi-cli": { call: claudeStyle("PreToolUse", "Bash"), denial: claudeDenial },
  "gemini-cli": {
    call: claudeStyle("BeforeTool", "run_shell_command"),
    denial: (reply) => reply.decision === "deny" && reply.reason,
    changes: true,
  },
  cursor: {
    call: (command) => ({
      conversation_id: "s1",
      workspace_roots: [cwd],
      hook_event_name: "preToolUse",
      tool_name: "Shell",
      tool_input: { command },
    }),
    denial: (reply) => reply.permission === "deny" && reply.agent_message,
    silence: "{}\n",
  },
  "copilot-cli": {
    call: (command) => ({ sessionId: "s1", cwd, toolName: "bash", toolArgs: JSON.stringify({ command }) }),
    denial: (reply) => reply.permissionDecision === "deny" && reply.permissionDecisionReason,
    asks: true,
    changes: true,
  },
};

const verdict = (decision, more = {}) => ({
  ...noObjection("L1: Work would be lost"),
  decision,
  safer: "Stash it",
  ...more,
});

async function send(name, input, answer = async () => verdict("allow"), around = {}) {
  const seen = [];
  const judge = (event, asking) => {
    seen.push({ event, asking });
    return answer(event, asking);
  };
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const options = { judge, around: { home: "/home/dev", ...around }, timeoutMs: 20 };
  return { ...(await runHook(findByName(ADAPTERS, name), text, options)), seen };
}

describe.each(ADAPTERS.map(({ name }) => name))("%s", (name) => {
  const { call, denial, asks = false, changes = false, silence = "" } = CLIENTS[name];
  const reasonIn = ({ stdout }) => denial(JSON.parse(stdout));

  test("hands over the call, and says nothing when there is no objection", async () => {
    const { seen, ...result } = await send(name, `\uFEFF${JSON.stringify(call("ls"), null, 2)}\r\n`);
    expect(result).toEqual({ stdout: silence, stderr: "", exitCode: 0 });
    expect(seen[0].event).toMatchObject({
      type: "pre_action",
      sessionId: "s1",
      framework: name,
      call: { input: { command: "ls" }, cwd },
    });
  });

  test("denies a block, with what would be lost and the safer way", async () => {
    const result = await send(name, call("x"), async () => verdict("block"));
    expect(reasonIn(result)).toBe("ClawSentry blocked this: Work would be lost. Safer: Stash it.");
    expect(result.exitCode).toBe(0);
  });

  test(asks ? "puts a defer to the user" : "denies a defer, and names its approval", async () => {
    const result = await send(name, call("x"), async () =>
      verdict("defer", asks ? {} : { approval_id: "cs-defer-1" }),
    );
    expect(result.seen[0].asking.asksUser).toBe(asks);
    if (asks) expect(result.stdout).toContain('"permissionDecision":"ask"');
    else expect(reasonIn(result)).toContain("clawsentry approve cs-defer-1");
  });

  test("never lets the original of a rewritten call run, and never says allow", async () => {
    const modified_payload = { tool: "Bash", arguments: { command: "git stash" } };
    const result = await send(name, call("x"), async () => verdict("modify", { modified_payload }));
    expect(changes ? result.stdout : reasonIn(result)).toContain('{"command":"git stash"}');
    expect(result.stdout).not.toMatch(/allow/i);
  });

  test.each([
    ["a crash", call("x"), () => Promise.reject(new Error("disk on fire")), "disk on fire"],
    ["a timeout", call("x"), () => new Promise(() => {}), "no verdict came"],
    ["empty input", " \n", undefined, "empty"],
    ["cut input", JSON.stringify(call("x")).slice(0, -9), undefined, "not valid JSON"],
    ["a list", "[]", undefined, "one JSON object"],
    ["no event", "{}", undefined, "names no event"],
    ["no tool", { hook_event_name: "PreToolUse" }, undefined, "no `tool`"],
    [
      "a directory too long to exist",
      { ...call("x"), cwd: "/a".repeat(100_000) },
      undefined,
      "4096 characters",
    ],
    ["an input of the wrong type", { ...call("x"), tool_input: 7 }, undefined, "not a JSON object"],
    ["deep nesting", `{"a":${"[".repeat(5000)}${"]".repeat(5000)}}`, undefined, "nested"],
  ])("denies %s, with the cause", async (_what, input, answer, cause) => {
    const result = await send(name, input, answer);
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
    expect(reasonIn(result)).toContain(cause);
  });

  test("lets no mangled call pass a judge that blocks", async () => {
    const payload = call("x");
    const fields = Object.keys(payload).filter((key) => key !== "hook_event_name");
    const property = fc.asyncProperty(fc.constantFrom(...fields), fc.jsonValue(), async (key, value) => {
      expect(
        reasonIn(await send(name, { ...payload, [key]: value }, async () => verdict("block"))),
      ).toBeTruthy();
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("payloads captured from the real clients", () => {
  const captured = readFileSync(new URL("../../fixtures/payloads.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const TYPES = {
    pre_action: ["PreToolUse", "BeforeTool"],
    post_action: ["PostToolUse", "PostToolUseFailure", "AfterTool"],
    post_response: ["Stop", "AfterAgent"],
    pre_prompt: ["UserPromptSubmit", "BeforeAgent"],
    session: ["SessionStart", "SessionEnd"],
  };

  test("are each judged as their kind of event or left alone, in silence", async () => {
    for (const { client, event, payload } of captured) {
      const { seen, ...result } = await send(client, payload);
      expect(result).toEqual({ stdout: "", stderr: "", exitCode: 0 });
      expect(seen[0]?.event.type).toBe(Object.keys(TYPES).find((type) => TYPES[type].includes(event)));
      if (seen[0]?.event.call) expect(seen[0].event.call.input).toEqual(payload.tool_input);
    }
  });

  test("give up their output as plain text", async () => {
    const reads = captured.filter(({ payload }) => payload.tool_response && /^read/i.test(payload.tool_name));
    expect(reads).toHaveLength(2);
    for (const { client, payload } of reads) {
      expect((await send(client, payload)).seen[0].event.output).toContain("hello\n");
    }
  });
});

test.each([
  ["under claude -p", {}, { entrypoint: "sdk-cli" }],
  ["in dontAsk mode", { permission_mode: "dontAsk" }, {}],
  ["when Cursor runs its hook", { cursor_version: "3" }, {}],
])("Claude Code is not asked %s", async (_when, fields, around) => {
  const payload = { ...CLIENTS["claude-code"].call("x"), ...fields };
  const { stdout } = await send("claude-code", payload, async () => verdict("defer"), around);
  expect(claudeDenial(JSON.parse(stdout))).toContain("held");
});

test.each([
  ["/home/dev/project/sub", "/home/dev/project", "/home/dev/project"],
  ["/home/dev/other", "/home/dev/project", "/home/dev/other"],
  ["/home/dev/other", "/home/dev", "/home/dev/other"],
])("a call in %s of a client started in %s has the workspace %s", async (folder, projectDir, workspace) => {
  const payload = { ...CLIENTS["claude-code"].call("x"), cwd: folder };
  const { seen } = await send("claude-code", payload, undefined, { projectDir });
  expect(seen[0].event.call.workspace).toBe(workspace);
});

test("a failure after a tool has run is reported, and refuses nothing", async () => {
  const payload = claudeStyle("PostToolUse", "Bash")("ls");
  const result = await send("codex", payload, () => Promise.reject(new Error("disk full")));
  expect(result).toMatchObject({ stdout: "", exitCode: 0, stderr: expect.stringContaining("disk full") });
});

test.each(["/home/dev/project/sub", "/home/dev/Documents"])(
  "Codex working in %s keeps its project",
  async (folder) => {
    const payload = { ...CLIENTS.codex.call("x"), cwd: folder };
    const { seen } = await send("codex", payload, undefined, { cwd, underCodex: true });
    expect(seen[0].event.call.workspace).toBe(cwd);
  },
);

test("a call under an unknown event name is judged", async () => {
  const { stdout } = await send("codex", claudeStyle("ToolWillRun", "Bash")("x"), async () =>
    verdict("block"),
  );
  expect(claudeDenial(JSON.parse(stdout))).toContain("blocked");
});

const kimiPrompt = {
  hook_event_name: "UserPromptSubmit",
  session_id: "s1",
  prompt: [{ type: "text", text: "go" }],
};

test.each([
  ["kimi-cli", { ...kimiPrompt, agent_id: "main" }, "user"],
  ["copilot-cli", { sessionId: "s1", prompt: "go" }, "user"],
  ["copilot-cli", { sessionId: "s2", prompt: "go", agentId: "s2", parentAgentId: "s1" }, "agent"],
])("%s's prompt %j joins the user's session, with the author %s", async (name, payload, author) => {
  const [{ event }] = (await send(name, payload)).seen;
  expect([event.sessionId, event.text, event.author]).toEqual(["s1", "go", author]);
});

test("Copilot's own SQL tool is told from a database's", async () => {
  const { seen } = await send("copilot-cli", {
    sessionId: "s1",
    toolName: "sql",
    toolArgs: { query: "SELECT 1" },
  });
  expect(seen[0].event.call.tool).toBe("session_sql");
});
