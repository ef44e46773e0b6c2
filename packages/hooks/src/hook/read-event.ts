import { existsSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { callOf, type Fields, firstText, MAX_ID_LENGTH, parseMessage } from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import type { AgentEvent, ToolCall } from "@clawsentry/engine";
import type { HookFacts } from "../adapters/adapter.js";
import { closingWordsOf, outputOf, promptOf } from "./texts.js";

/** Every client's names are known for all, since some clients run each other's hooks. */
const EVENT_NAMES = {
  pre_action: /^(PreToolUse|BeforeTool|before(Shell|MCP)Execution|beforeReadFile)$/i,
  post_action: /^(PostToolUse(Failure)?|AfterTool)$/i,
  pre_prompt: /^(UserPromptSubmit(ted)?|BeforeAgent|beforeSubmitPrompt)$/i,
  post_response: /^(Stop|AfterAgent|afterAgentResponse)$/i,
  session_start: /^SessionStart$/i,
  session_end: /^SessionEnd$/i,
};

/** What the record calls each. */
const SUBTYPES = {
  pre_action: "PreToolUse",
  post_action: "PostToolUse",
  pre_prompt: "PrePrompt",
  post_response: "PostResponse",
  session_start: "session:start",
  session_end: "session:end",
};

const MAX_PATH_LENGTH = 4096;

export type EventKind = keyof typeof EVENT_NAMES;

/** Undefined for an event that there is nothing to say about, such as `PermissionRequest`. */
export function kindOf({ hook_event_name: name, tool_name: tool }: Fields): EventKind | undefined {
  if (typeof name !== "string" || name === "") throw new Error("the hook's input names no event");
  const known = (Object.keys(EVENT_NAMES) as EventKind[]).find((kind) => EVENT_NAMES[kind].test(name));
  // A call under a name that no client uses yet is judged, and not waved through.
  return known ?? (tool === undefined || /^(Permission|Post|After)/i.test(name) ? undefined : "pre_action");
}

function readInput(input: unknown): unknown {
  if (typeof input !== "string") return input ?? {};
  // Some clients send JSON as a string, and a free-form tool takes bare text.
  const parsed = /^\s*\{/.test(input) ? parseMessage(input) : { message: { command: input } };
  return "message" in parsed ? parsed.message : input;
}

const isPath = (value: unknown): value is string => typeof value === "string" && isAbsolute(value);

/** The project that holds `cwd`: the one that the client names, or else the repository. Never home. */
function workspaceOf(cwd: string, named: unknown[], home: string): string | undefined {
  let repository: string | undefined;
  for (let folder = cwd; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (named.includes(folder)) return folder;
    if (!repository && existsSync(`${folder}/.git`)) repository = folder;
  }
  return repository;
}

export const sessionIdOf = (hook: Fields) => hook.session_id ?? hook.conversation_id;

function callIn(kind: EventKind, hook: Fields, cwd: string | undefined): ToolCall {
  const input = readInput(hook.tool_input);
  const call = isObject(input)
    ? callOf(hook.tool_name, input, cwd)
    : { problem: "the tool's input is not a JSON object" };
  if (!("problem" in call)) return call;
  if (kind === "pre_action") throw new Error(call.problem);
  // Output is scanned even when its call is unclear.
  return { tool: "unknown", input: {} };
}

/** Turns a payload in Claude Code's shape into the event to judge. Throws if it holds no clear one. */
export function readEvent(kind: EventKind, hook: Fields, framework: string, around: HookFacts): AgentEvent {
  const roots = Array.isArray(hook.workspace_roots) ? hook.workspace_roots : [];
  const cwd = [hook.cwd, ...roots, around.cwd].find(isPath);
  if (cwd && cwd.length > MAX_PATH_LENGTH)
    throw new Error(`the working directory is over ${MAX_PATH_LENGTH} characters long`);
  const sessionId = firstText(sessionIdOf(hook)) ?? `${framework}:${cwd?.slice(-400)}`;
  if (sessionId.length > MAX_ID_LENGTH) throw new Error(`an id is over ${MAX_ID_LENGTH} characters long`);
  const source = {
    sessionId,
    agentId: framework,
    framework,
    adapter: `${framework}-hook.v1`,
    subtype: SUBTYPES[kind],
  };
  if (kind === "pre_prompt") return { ...source, type: kind, ...promptOf(hook) };
  if (kind === "post_response") return { ...source, type: kind, reply: closingWordsOf(hook) };
  if (kind === "session_start" || kind === "session_end")
    return { ...source, type: "session", payload: { working_directory: cwd } };

  // Codex's model picks each call's `cwd`, and must not make any folder its workspace by working there.
  const session = framework === "codex" && around.underCodex ? around.cwd : undefined;
  const named = [hook.workspace_cwd, ...roots, around.projectDir, session];
  const workspace =
    cwd && (workspaceOf(cwd, named, around.home) ?? (session === around.home ? cwd : session) ?? cwd);
  const call = Object.assign(callIn(kind, hook, cwd), { workspace, home: around.home, env: around.env });
  return Object.assign(
    source,
    kind === "pre_action" ? { type: kind, call } : { type: kind, call, output: outputOf(hook) },
  );
}
