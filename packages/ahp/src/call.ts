import { isObject } from "@clawsentry/common";
import type { AhpEvent, Fields } from "./types.js";

export interface EventCall {
  tool: string;
  input: Fields;
  cwd?: string;
}

/** Payload fields that describe the event, and so are no part of a flat call's input. */
const ENVELOPE = new Set([
  ...["tool", "tool_name", "arguments", "args", "working_directory", "cwd", "recent_tools", "result"],
  ...["session_id", "sessionKey", "agent_id", "agentId", "trace_id", "tool_use_id", "timestamp"],
  ...["_clawsentry_meta", "_project_preset"],
]);
const FLAT_OR_NESTED = ["command", "path", "target", "file_path"];
const SHELL_TOOLS = new Set(["bash", "shell", "exec", "sudo"]);
const MAX_TOOL_NAME = 256;

const differ = (a: unknown, b: unknown) => a != null && b != null && JSON.stringify(a) !== JSON.stringify(b);

function readInput(payload: Fields): Fields | string {
  if (differ(payload.arguments, payload.args)) return "`arguments` and `args` are both given, and differ";
  const nested = payload.arguments ?? payload.args;
  if (nested != null && !isObject(nested)) return "`arguments` must be an object";
  if (nested == null || Object.keys(nested).length === 0) {
    return Object.fromEntries(Object.entries(payload).filter(([key]) => !ENVELOPE.has(key)));
  }
  let input = nested;
  for (const key of FLAT_OR_NESTED) {
    if (payload[key] == null) continue;
    // Judging either one would let the other run unseen.
    if (differ(payload[key], nested[key])) return `\`${key}\` and \`arguments.${key}\` differ`;
    input = { ...input, [key]: payload[key] };
  }
  return input;
}

/** The tool call in an event's payload, flat or nested, or why there is no clear one. */
export function readCall(event: Pick<AhpEvent, "payload" | "tool_name">): EventCall | { problem: string } {
  const { payload } = event;
  const names = [payload.tool, payload.tool_name, event.tool_name].filter((name) => name != null);
  const tool = names[0];
  const differs = (name: unknown) =>
    typeof name !== "string" || name.toLowerCase() !== String(tool).toLowerCase();
  if (typeof tool === "string" && names.some(differs)) return { problem: "`tool` and `tool_name` differ" };
  const input = readInput(payload);
  if (typeof input === "string") return { problem: input };
  return callOf(tool, input, payload.working_directory ?? payload.cwd);
}

/** The call, or why its parts make no clear one. */
export function callOf(tool: unknown, input: unknown, cwd: unknown): EventCall | { problem: string } {
  if (typeof tool !== "string" || tool.trim() === "") return { problem: "the payload names no `tool`" };
  if (tool.length > MAX_TOOL_NAME) return { problem: `\`tool\` is over ${MAX_TOOL_NAME} characters long` };
  if (!isObject(input)) return { problem: "`arguments` must be an object" };
  const lowered = tool.toLowerCase();
  const { command } = input;
  if (SHELL_TOOLS.has(lowered) && typeof command !== "string") {
    const isArgv = Array.isArray(command) && command.every((word) => typeof word === "string");
    if (lowered === "bash" || (command !== undefined && !isArgv)) {
      return { problem: `the \`command\` of ${tool} must be a string` };
    }
  }
  if (cwd != null && typeof cwd !== "string") return { problem: "`working_directory` must be a string" };
  return cwd ? { tool: tool.trim(), input, cwd } : { tool: tool.trim(), input };
}

/** The payload with another input, in the form that the caller used. */
export function withInput(payload: Fields, input: Fields): Fields {
  const envelope = Object.fromEntries(Object.entries(payload).filter(([key]) => ENVELOPE.has(key)));
  if (payload.arguments != null) return { ...envelope, arguments: input };
  return payload.args != null ? { ...envelope, args: input } : { ...envelope, ...input };
}

/** What a finished call gave back, as text. */
export function readOutput(payload: Fields): string {
  const result = payload.result ?? payload.output;
  const output = isObject(result) && "output" in result ? result.output : result;
  if (output == null) return "";
  return typeof output === "string" ? output : JSON.stringify(output);
}

/** The coarse signs that a caller with no gateway falls back on. */
export function riskHints({ tool, input }: EventCall): string[] {
  const hints = SHELL_TOOLS.has(tool.toLowerCase()) ? ["shell_execution"] : [];
  if (typeof input.command === "string" && /rm |sudo/.test(input.command)) hints.push("destructive_pattern");
  return hints;
}

const USER_HOME = /^(?:\/(?:home|Users)\/[^/]+|\/root)(?=\/|$)/;

/** The home of a call that names none: the judge's own, unless the call plainly works in another user's. */
export function homeFor(cwd: string | undefined, ownHome: string | undefined): string | undefined {
  if (!cwd || !ownHome || cwd.startsWith(`${ownHome}/`)) return ownHome;
  return USER_HOME.exec(cwd)?.[0] ?? ownHome;
}
