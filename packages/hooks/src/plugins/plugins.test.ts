import { noObjection } from "@clawsentry/ahp/wire";
import { describe, expect, test } from "vitest";
import { registerOpenClaw } from "./openclaw.js";
import { opencodePlugin } from "./opencode.js";

/** The command is the verdict to give. */
function options(seen = []) {
  const judge = async (event, asking) => {
    seen.push(event);
    const decision = event.call?.input.command ?? "allow";
    if (decision === "crash") throw new Error("disk on fire");
    const modified_payload = { tool: "bash", arguments: { command: "ls" } };
    return {
      ...noObjection("Work would be lost"),
      decision,
      approval_id: asking.asksUser ? undefined : "cs-defer-1",
      modified_payload,
    };
  };
  return { judge, around: { home: "/home/dev" }, timeoutMs: 5000 };
}

test("OpenCode is stopped by a throw, and has its arguments changed in place", async () => {
  const hooks = opencodePlugin({ directory: "/home/dev/project" }, options());
  const before = (args) => hooks["tool.execute.before"]({ tool: "bash", sessionID: "s" }, { args });
  await expect(before({ command: "allow" })).resolves.toBeUndefined();
  await expect(before({ command: "block" })).rejects.toThrow("Work would be lost");
  await expect(before({ command: "defer" })).rejects.toThrow("clawsentry approve cs-defer-1");
  await expect(before({ command: "crash" })).rejects.toThrow("disk on fire");
  const args = { command: "modify", workdir: "/" };
  await before(args);
  expect(args).toEqual({ command: "ls" });
});

test("OpenCode's output, prompts and sessions are reported", async () => {
  const seen = [];
  const hooks = opencodePlugin({ directory: "/home/dev/project" }, options(seen));
  await hooks.event({ event: { type: "session.created", properties: { info: { id: "s" } } } });
  await hooks.event({ event: { type: "file.edited" } });
  await hooks["chat.message"]({ sessionID: "s" }, { parts: [{ text: "hello" }] });
  await hooks["tool.execute.after"](
    { tool: "bash", sessionID: "s", args: { command: "crash" } },
    { output: "out" },
  );
  expect(seen).toMatchObject([
    { subtype: "session:start", sessionId: "s" },
    { text: "hello" },
    { output: "out" },
  ]);
});

test("OpenCode's subagents and attached files do not speak for the user", async () => {
  const seen = [];
  const hooks = opencodePlugin({ directory: "/home/dev/project" }, options(seen));
  await hooks["chat.message"](
    { sessionID: "s" },
    { parts: [{ text: "file", synthetic: true }, { text: "typed" }] },
  );
  await hooks.event({
    event: { type: "session.created", properties: { info: { id: "child", parentID: "s" } } },
  });
  await hooks["chat.message"]({ sessionID: "child" }, { parts: [{ text: "delegated" }] });
  await hooks["experimental.text.complete"]({ sessionID: "child" }, { text: "Shall I push?" });
  expect(seen.map(({ sessionId, text, author }) => [sessionId, text, author])).toEqual([
    ["s", "file", "agent"],
    ["s", "typed", "user"],
    ["s", "delegated", "agent"],
  ]);
});

describe("OpenClaw", () => {
  function register() {
    const seen = [];
    const hooks = {};
    const runtime = { agent: { resolveAgentWorkspaceDir: (_config, agentId) => `/home/dev/${agentId}` } };
    registerOpenClaw(
      { runtime, on: (name, handler) => Object.assign(hooks, { [name]: handler }) },
      options(seen),
    );
    const exec = (params, context) =>
      hooks.before_tool_call({ toolName: "exec", params }, { sessionKey: "s", agentId: "ops", ...context });
    return { seen, hooks, exec };
  }

  test("is told nothing when there is no objection", async () => {
    expect(await register().exec({ command: "allow" })).toBeUndefined();
  });

  test.each([
    ["block", "would be lost"],
    ["crash", "disk on fire"],
  ])("is blocked on a %s", async (command, reason) => {
    expect(await register().exec({ command })).toEqual({
      block: true,
      blockReason: expect.stringContaining(reason),
    });
  });

  test("asks in the chat that the run came from", async () => {
    const { requireApproval } = await register().exec(
      { command: "defer" },
      { requester: { channel: "telegram" } },
    );
    expect(requireApproval.description).toContain("would be lost");
  });

  test("names an approval for a run from the command line", async () => {
    const { blockReason } = await register().exec(
      { command: "defer" },
      { requester: { senderIsOwner: true } },
    );
    expect(blockReason).toContain("clawsentry approve cs-defer-1");
  });

  test("names an approval for a scheduled run", async () => {
    const { hooks, exec } = register();
    await hooks.before_prompt_build(
      { prompt: "go" },
      { runId: "r", workspaceDir: "/home/dev/project", trigger: "cron" },
    );
    expect((await exec({ command: "defer" }, { runId: "r" })).blockReason).toContain(
      "clawsentry approve cs-defer-1",
    );
  });

  test.each([
    [{ trigger: "user" }, "user"],
    [{ trigger: "heartbeat" }, "agent"],
    [{ trigger: "user", inputProvenance: { kind: "inter_session" } }, "agent"],
    [{ trigger: "user", sessionKey: "agent:main:subagent:1" }, "agent"],
  ])("gives a prompt that comes with %j the author %s", async (context, author) => {
    const { seen, hooks } = register();
    await hooks.before_prompt_build({ prompt: "go" }, context);
    expect(seen[0].author).toBe(author);
  });

  test("keeps no parameter of a call that was rewritten", async () => {
    const params = { command: "modify", workdir: "/" };
    expect({ ...params, ...(await register().exec(params)).params }).toEqual({ command: "ls" });
  });

  test("has a call judged in its run's workspace, or else in its agent's", async () => {
    const { seen, hooks, exec } = register();
    await hooks.before_prompt_build({ prompt: "go" }, { runId: "r", workspaceDir: "/home/dev/project" });
    await exec({ command: "allow" }, { runId: "r" });
    await exec({ command: "allow" }, { runId: "other" });
    expect(seen.slice(1).map(({ call }) => call.cwd)).toEqual(["/home/dev/project", "/home/dev/ops"]);
  });

  test("has a call judged as Code Mode only when OpenClaw itself says so", async () => {
    const { seen, hooks, exec } = register();
    await hooks.before_tool_call({ toolName: "exec", toolKind: "code_mode_exec", params: { code: "1" } });
    await exec({ command: "allow", code: "1", toolKind: "code_mode_exec" });
    expect(seen.map(({ call }) => call.tool)).toEqual(["code_mode_exec", "exec"]);
  });
});
