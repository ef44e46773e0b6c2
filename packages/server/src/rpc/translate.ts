import {
  type AhpEvent,
  type CallerContext,
  type Fields,
  homeFor,
  isConfirmation,
  readCall,
  readOutput,
  type WireDecision,
  withInput,
} from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import type { Author, ToolCall } from "@clawsentry/engine";
import type { AgentEvent, EventSource, Outcome } from "@clawsentry/supervisor";

function textOf(payload: Fields, key: string): string | undefined {
  const value = payload[key];
  return value == null || typeof value === "string" ? (value ?? undefined) : JSON.stringify(value);
}

/** A caller can only take authority from a prompt. One from below the top agent is a subagent's. */
function authorOf({ payload: { author = "user" }, depth }: AhpEvent): Author {
  return author === "guest" ? author : author === "user" && !depth ? author : "agent";
}

export function sourceOf(event: AhpEvent, context: CallerContext): EventSource {
  return {
    sessionId: event.session_id,
    eventId: event.event_id,
    traceId: event.trace_id === event.event_id ? undefined : event.trace_id,
    agentId: event.agent_id,
    framework: event.source_framework,
    adapter: context.caller_adapter ?? undefined,
    principal: context.principal ?? undefined,
    confined: context.confined ?? undefined,
    subtype: event.event_subtype ?? undefined,
  };
}

/** `ownHome` is given only for a caller on this machine. A string says why the event cannot be read. */
export function toAgentEvent(event: AhpEvent, context: CallerContext, ownHome?: string): AgentEvent | string {
  const { event_type: type, payload } = event;
  const source = sourceOf(event, context);
  if (type === "pre_action" || type === "post_action") {
    const read = readCall(event);
    if ("problem" in read && type === "pre_action") return read.problem;
    // Output is scanned even when its call is unclear.
    const call: ToolCall = "problem" in read ? { tool: event.tool_name ?? "unknown", input: {} } : read;
    call.home = context.home ?? homeFor(call.cwd, ownHome);
    if (context.workspace_root) call.workspace = context.workspace_root;
    if (context.annotations) call.annotations = context.annotations;
    if (context.argument_names) call.argumentNames = context.argument_names;
    if (context.roots) call.roots = context.roots;
    if (context.env) call.env = context.env;
    return Object.assign(
      source,
      type === "pre_action" ? { type, call } : { type, call, output: readOutput(payload) },
    );
  }
  if (type === "pre_prompt")
    return {
      ...source,
      type,
      text: textOf(payload, "prompt") ?? "",
      words: textOf(payload, "words"),
      author: authorOf(event),
    };
  if (type === "post_response" && "closing_words" in payload)
    return { ...source, type, reply: textOf(payload, "closing_words") };
  if (isConfirmation(event)) {
    return { ...source, type: "confirmation", text: textOf(payload, "message") ?? "", payload };
  }
  return {
    ...source,
    type,
    text: textOf(payload, type === "error" ? "error_message" : "response_text"),
    payload,
  };
}

export function outcomeToWire(outcome: Outcome, payload: Fields): WireDecision {
  const { source, verdict, input } = outcome;
  return {
    decision: verdict,
    reason: source === "policy" ? `${outcome.tier}: ${outcome.reason}` : outcome.reason,
    policy_id: outcome.policyId,
    risk_level: outcome.risk,
    decision_source: source === "policy" && outcome.policyId === "l1-rule-engine" ? "l1_rule" : source,
    failure_class: outcome.failure ?? "none",
    final: verdict !== "defer",
    retry_after_ms: outcome.retryAfterMs,
    modified_payload: verdict === "modify" && isObject(input) ? withInput(payload, input) : undefined,
    rules: outcome.decision?.rules,
    safer: outcome.safer,
    approval_id: outcome.approvalId,
    allow_command: outcome.allowCommand,
    checkpoint: outcome.decision?.checkpoint,
    note: outcome.scan?.note,
  };
}
