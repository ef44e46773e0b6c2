import { existsSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import {
  type AhpEvent,
  type CallerContext,
  type Fields,
  normaliseEvent,
  parseMessage,
} from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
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

const MAX_PATH_LENGTH = 4096;

export type EventKind = keyof typeof EVENT_NAMES;

/** Undefined for an event that there is nothing to say about, such as `PermissionRequest`. */
export function kindOf({ hook_event_name: name, tool_name: tool }: Fields): EventKind | undefined {
  if (typeof name !== "string" || name === "") throw new Error("the hook's input names no event");
  const known = (Object.keys(EVENT_NAMES) as EventKind[]).find((kind) => EVENT_NAMES[kind].test(name));
  // A call under a name that no client uses yet is judged, and not waved through.
  return known ?? (tool === undefined || /^(Permission|Post|After)/i.test(name) ? undefined : "pre_action");
}

function readInput(input: unknown): Fields {
  if (isObject(input)) return input;
  if (input == null) return {};
  if (typeof input === "string") {
    // Some clients send JSON as a string, and a free-form tool takes bare text.
    const parsed = /^\s*\{/.test(input) ? parseMessage(input) : { message: { command: input } };
    if ("message" in parsed) return parsed.message;
  }
  throw new Error("the tool's input is not a JSON object");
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

/** Turns a payload in Claude Code's shape into the event to judge. Throws if it holds no clear one. */
export function readEvent(kind: EventKind, hook: Fields, framework: string, around: HookFacts) {
  const roots = Array.isArray(hook.workspace_roots) ? hook.workspace_roots : [];
  const cwd = [hook.cwd, ...roots, around.cwd].find(isPath);
  if (cwd && cwd.length > MAX_PATH_LENGTH)
    throw new Error(`the working directory is over ${MAX_PATH_LENGTH} characters long`);
  const payload: Fields = { working_directory: cwd };
  if (kind === "pre_prompt") Object.assign(payload, promptOf(hook));
  if (kind === "post_response") payload.closing_words = closingWordsOf(hook);
  if (kind === "pre_action" || kind === "post_action") {
    payload.tool = hook.tool_name;
    payload.arguments = readInput(hook.tool_input);
  }
  if (kind === "post_action") payload.result = { success: hook.error === undefined, output: outputOf(hook) };
  const read = normaliseEvent(
    { event_type: kind, session_id: sessionIdOf(hook), payload },
    { framework, agentId: framework, sessionId: `${framework}:${cwd?.slice(-400)}` },
  );
  if (!("event" in read)) throw new Error("problem" in read ? read.problem : "the event is not known");
  const event: AhpEvent = read.event;
  const context: CallerContext = {
    caller_adapter: `${framework}-hook.v1`,
    home: around.home,
    env: around.env,
  };
  // Codex's model picks each call's `cwd`, and must not make any folder its workspace by working there.
  const session = framework === "codex" && around.underCodex ? around.cwd : undefined;
  const named = [hook.workspace_cwd, ...roots, around.projectDir, session];
  if (cwd)
    context.workspace_root =
      workspaceOf(cwd, named, around.home) ?? (session === around.home ? cwd : session) ?? cwd;
  return { event, context };
}
