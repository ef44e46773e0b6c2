import { noObjection } from "@clawsentry/ahp/wire";
import { expect, test } from "vitest";
import { runHook } from "../hook/run-hook.js";
import { opencodePlugin } from "../plugins/opencode.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { copilotCli } from "./copilot-cli.js";
import { geminiCli } from "./gemini-cli.js";

const note = "Work was lost.";
const options = {
  judge: async () => ({ ...noObjection("recorded"), note }),
  around: { home: "/home/dev" },
  timeoutMs: 5000,
};
const inContext = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: note } });

test.each([
  [claudeCode, "PostToolUse", inContext("PostToolUse")],
  [claudeCode, "PostToolUseFailure", inContext("PostToolUseFailure")],
  [codex, "PostToolUse", inContext("PostToolUse")],
  [geminiCli, "AfterTool", inContext("AfterTool")],
  [copilotCli, "postToolUse", { additionalContext: note }],
])("$name is given the judge's note after a call", async (adapter, hook_event_name, reply) => {
  const input = {
    hook_event_name,
    session_id: "s",
    cwd: "/home/dev/project",
    tool_name: "Bash",
    tool_input: {},
  };
  expect(JSON.parse((await runHook(adapter, JSON.stringify(input), options)).stdout)).toEqual(reply);
});

test("OpenCode is given it in the tool's output", async () => {
  const result = { output: "done" };
  await opencodePlugin({}, options)["tool.execute.after"]({ tool: "bash", sessionID: "s", args: {} }, result);
  expect(result.output).toBe(`done\n\n${note}`);
});
