import { isObject } from "@clawsentry/common";
import { readCall, riskHints } from "./call.js";
import type { AhpEvent, EventType, Fields } from "./types.js";

export const EXTRA_EVENT_TYPES = [
  ...["context_perception", "memory_recall", "planning", "reasoning", "intent_detection", "confirmation"],
  ...["success", "rate_limit", "heartbeat", "idle"],
];

/** Names are looked up without case or separators, so `PreToolUse` and `pre_tool_use` are one. */
const bare = (name: string) => name.toLowerCase().replace(/[^a-z]/g, "");

const MAPPINGS: [names: string[], type: EventType, subtype: string][] = [
  [["pre_action", "pre_tool_use"], "pre_action", "PreToolUse"],
  [["post_action", "post_tool_use"], "post_action", "PostToolUse"],
  [["pre_prompt"], "pre_prompt", "PrePrompt"],
  [["generate_start"], "pre_prompt", "GenerateStart"],
  [["post_response"], "post_response", "PostResponse"],
  [["session_start", "session"], "session", "session:start"],
  [["session_end"], "session", "session:end"],
  [["error", "on_error"], "error", "OnError"],
  ...EXTRA_EVENT_TYPES.map((name): [string[], EventType, string] => [[name], "session", `compat:${name}`]),
];
const HOOKS = new Map(
  MAPPINGS.flatMap(([names, type, subtype]) => names.map((name) => [bare(name), { type, subtype }] as const)),
);
const POST_RESPONSE = { type: "post_response", subtype: "PostResponse" } as const;

export const MAX_ID_LENGTH = 512;

export interface EventDefaults {
  sessionId?: string;
  agentId?: string;
  framework?: string;
}

let idPrefix: string | undefined;
let idCount = 0;

/** Unique, not secret. It avoids `node:crypto`, whose loading a short-lived hook would feel. */
export function newId(): string {
  idPrefix ??= Date.now().toString(36) + Math.random().toString(36).slice(2, 12);
  return `${idPrefix}-${(++idCount).toString(36)}`;
}

/** Fills in an event's ids and time. */
export function createEvent(fields: Omit<AhpEvent, "event_id" | "trace_id" | "occurred_at">): AhpEvent {
  const id = newId();
  return { event_id: id, trace_id: id, occurred_at: new Date().toISOString(), ...fields };
}

/** Whether the agent waits for the verdict on this event. */
export function isBlocking(event: AhpEvent): boolean {
  return event.event_type === "pre_action" || event.event_type === "pre_prompt" || isConfirmation(event);
}

export function isConfirmation(event: AhpEvent): boolean {
  return event.event_type === "session" && event.event_subtype === "compat:confirmation";
}

export function firstText(...candidates: unknown[]): string | undefined {
  for (const value of candidates) {
    if (typeof value === "number") return String(value);
    if (typeof value === "string" && value.trim() !== "") return value;
  }
  return undefined;
}

export type Normalised = { event: AhpEvent } | { unmapped: string } | { problem: string };

/** Turns the `params` of an `ahp/event` into the canonical event. */
export function normaliseEvent(params: unknown, defaults: EventDefaults = {}): Normalised {
  if (!isObject(params)) return { problem: "`params` must be an object" };
  const name = params.event_type;
  if (typeof name !== "string" || name.trim() === "") return { problem: "`event_type` must be a string" };
  let hook = name.length <= 64 ? HOOKS.get(bare(name)) : undefined;
  if (!hook) return { unmapped: name.slice(0, 64) };
  const payload: Fields | unknown = params.payload ?? {};
  if (!isObject(payload)) return { problem: "`payload` must be an object" };
  if (hook.type === "post_action" && "response_text" in payload) hook = POST_RESPONSE;

  const session = firstText(params.session_id, params.sessionKey, payload.session_id, payload.sessionKey);
  const agent = firstText(params.agent_id, params.agentId, payload.agent_id, payload.agentId);
  const trace = firstText(params.trace_id, payload.trace_id);
  if ([session, agent, trace].some((id) => id && id.length > MAX_ID_LENGTH)) {
    return { problem: `an id is over ${MAX_ID_LENGTH} characters long` };
  }
  const event = createEvent({
    event_type: hook.type,
    event_subtype: hook.subtype,
    session_id: session ?? defaults.sessionId ?? "ahp-session",
    agent_id: agent ?? defaults.agentId ?? "ahp-agent",
    source_framework: defaults.framework ?? "a3s-code",
    payload,
  });
  if (trace) event.trace_id = trace;
  if (Number.isInteger(params.depth)) event.depth = params.depth as number;

  if (hook.type === "pre_action" || hook.type === "post_action") {
    const call = readCall(event);
    if ("problem" in call) return hook.type === "pre_action" ? call : { event };
    event.tool_name = call.tool;
    event.risk_hints = riskHints(call);
  }
  return { event };
}
