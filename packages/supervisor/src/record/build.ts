import { secretsOf } from "@clawsentry/effects/secrets";
import { type Decision, describeEffect } from "@clawsentry/engine";
import type { Approval, NewNotice, NewRecord, RecordDetail } from "@clawsentry/store";
import type { AgentEvent, Outcome } from "../events.js";
import { RULES_POLICY } from "./outcome.js";

export const DEFAULT_APPROVAL_TIMEOUT_MS = 86_400_000;
const MAX_EFFECTS = 50;

/** A shell call's command is its subject, which is not worth redacting and storing twice. */
function addInput(detail: RecordDetail, input: unknown, subject: string): void {
  if ((input as { command?: unknown } | null)?.command !== subject) detail.input = input ?? null;
  else if (Object.keys(input as object).length > 1) {
    const { command: _, ...rest } = input as Record<string, unknown>;
    detail.input = rest;
    detail.less_command = true;
  }
}

/** A record's input, with what `addInput` left out put back. */
export function inputOf({ detail, event_type, subject }: NewRecord): unknown {
  if (event_type !== "pre_action") return detail.input ?? null;
  const whole = detail.input !== undefined && !detail.less_command;
  return whole ? detail.input : { command: subject, ...(detail.input as object | undefined) };
}

function addDecision(detail: RecordDetail, decision: Decision, inFull: boolean): void {
  detail.dimensions = decision.dimensions;
  if (decision.checkpoint) detail.checkpoint = decision.checkpoint;
  if (decision.reviews?.length) detail.reviews = decision.reviews.map(({ notices: _, ...review }) => review);
  if (!inFull && decision.findings.length === 0 && !decision.grant && !decision.checkpoint) return;

  detail.findings = decision.findings.map(({ rule, source, verdict, risk, reason, safer, effect }) => ({
    rule,
    source,
    verdict,
    risk,
    reason,
    safer,
    span: effect?.span,
  }));
  // The guilty effects come first, so that no number of others can push them out.
  const guilty = decision.findings.flatMap(({ effect }) => effect ?? []);
  const effects = [...guilty, ...decision.effects].slice(0, MAX_EFFECTS);
  detail.effects = [...new Set(effects.map((effect) => describeEffect(effect)))];
  detail.grant = decision.grant && {
    scope: decision.grant.scope,
    by: decision.grant.by,
    id: decision.grant.id,
  };
  detail.offer = decision.offer;
  detail.shadowed = decision.shadowed;
  detail.operators_only = decision.operatorsOnly;
  for (const { details, conceal } of decision.findings) {
    if (details) detail.extra = { ...details, ...detail.extra };
    if (conceal) detail.concealed = true;
  }
}

export function mainArgument(input: unknown): string {
  const { command, file_path, path, url } = Object(input) as Record<string, unknown>;
  const main = command ?? file_path ?? path ?? url;
  return typeof main === "string" ? main : "";
}

/**
 * Not yet redacted: the store does that. A tool's output is scanned, and never kept. Plain work is
 * recorded without its effects, unless `inFull`.
 */
export function toRecord(event: AgentEvent, outcome: Outcome, at: number, inFull = false): NewRecord {
  const { decision, scan } = outcome;
  const call = "call" in event ? event.call : undefined;
  // A rewrite's decision is about the new input, and the record is of what the agent asked for.
  const rewritten = outcome.input !== undefined;
  const judged = rewritten ? undefined : (decision?.subject ?? outcome.sourceCall?.subject);
  const subject = judged ?? ("call" in event ? mainArgument(event.call.input) : (event.text ?? ""));
  const workspace = call?.workspace ?? call?.cwd ?? null;

  const detail: RecordDetail = {};
  if (event.type === "pre_action") addInput(detail, event.call.input, subject);
  else if ("payload" in event) detail.input = event.payload;
  if (call?.cwd && call.cwd !== workspace) detail.cwd = call.cwd;
  if (decision) addDecision(detail, decision, inFull);
  if (scan?.patterns.length) detail.patterns = scan.patterns;
  if (outcome.sourceCall) detail.call_event_id = outcome.sourceCall.eventId;
  if (outcome.safer) detail.safer = outcome.safer;
  if (rewritten) {
    detail.modified_input = outcome.input;
    for (const finding of detail.findings ?? []) finding.span = undefined;
  }
  if (outcome.approvalId) detail.approval_id = outcome.approvalId;
  if (outcome.source !== "policy") detail.source = outcome.source;
  if (outcome.policyId !== RULES_POLICY) detail.policy_id = outcome.policyId;
  if (outcome.failure) detail.failure = outcome.failure;
  if (event.principal) detail.principal = event.principal;
  if (event.traceId && event.traceId !== outcome.eventId) detail.trace_id = event.traceId;

  return {
    at,
    session_id: event.sessionId,
    event_id: outcome.eventId,
    event_type: event.type,
    subtype: event.subtype ?? null,
    agent_id: event.agentId ?? null,
    framework: event.framework ?? null,
    adapter: event.adapter ?? null,
    workspace,
    tool: call?.tool ?? null,
    verdict: outcome.verdict,
    risk: outcome.risk,
    tier: outcome.tier,
    score: Math.round((decision?.score ?? scan?.score ?? 0) * 1000) / 1000,
    subject,
    reason: outcome.reason,
    detail,
    // Effects can quote a script's secret, and a variable can hold one under any name.
    secrets:
      decision && (detail.effects || subject.includes("$"))
        ? secretsOf(rewritten ? [call?.input, outcome.input] : (call?.input ?? subject), decision.effects)
        : undefined,
  };
}

/** What the engine, its guards and its reviewers asked to have published. */
export function noticesOf({ decision, scan }: Outcome, record: NewRecord): NewNotice[] {
  let notices = decision?.notices ?? scan?.notices ?? [];
  if (decision?.reviews) {
    notices = [...new Set([...notices, ...decision.reviews.flatMap((review) => review.notices ?? [])])];
  }
  const { at, session_id, risk } = record;
  return notices.map(({ type, ...fields }) => ({ at, session_id, type, risk, fields }));
}

export function newApproval(id: string, fingerprint: string, call: NewRecord, timeoutMs: number): Approval {
  const { session_id, at } = call;
  return {
    id,
    session_id,
    fingerprint,
    state: "pending",
    expires_at: at + timeoutMs,
    call,
    resolution: null,
  };
}
