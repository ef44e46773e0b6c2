import type { Approval, NewRecord, StoredRecord } from "@clawsentry/store";
import { allowCommand } from "../grants/command.js";
import type { AnswerView, ApprovalView, CallView, DecisionView } from "../wire/index.js";
import { inputOf } from "./build.js";

export const iso = (time: number): string => new Date(time).toISOString();

export function cwdOf(record: NewRecord): string | undefined {
  return record.detail.cwd ?? record.workspace ?? undefined;
}

export function callView(record: NewRecord): CallView {
  const { detail } = record;
  const findings = detail.findings ?? [];
  return {
    ...detail.extra,
    event_id: record.event_id,
    event_type: record.event_type,
    timestamp: iso(record.at),
    session_id: record.session_id,
    agent_id: record.agent_id,
    source_framework: record.framework,
    tool_name: record.tool,
    command: record.subject,
    decision: record.verdict,
    decision_source: detail.source ?? "policy",
    risk_level: record.risk,
    reason: record.reason,
    safer: detail.safer,
    rules: findings.map(({ rule }) => rule),
    spans: findings.flatMap(({ span }) => span ?? []),
    effects: detail.effects ?? [],
    actual_tier: record.tier,
    l3_state: detail.reviews?.find(({ tier }) => tier === "L3")?.status ?? "not_triggered",
    composite_score: record.score,
    dimensions: detail.dimensions,
    reviews: detail.reviews,
    cwd: cwdOf(record),
    approval_id: detail.approval_id,
    grant: detail.grant,
    always: detail.offer && {
      project: detail.offer.project,
      frees: detail.offer.frees,
      command: allowCommand(record),
    },
    modified_input: detail.modified_input,
    checkpoint: detail.checkpoint,
    principal: detail.principal,
    origin: detail.origin,
    operators_only: detail.operators_only,
    shadowed: detail.shadowed,
    truncated: detail.truncated,
    call_event_id: detail.call_event_id,
  };
}

export function decisionView(record: StoredRecord): DecisionView {
  return Object.assign(callView(record), { record_id: record.id });
}

/** The record as events may show it. A rule's reason names its target, so a guard's takes its place. */
export function published<Record extends NewRecord>(record: Record): Record {
  if (!record.detail.concealed) return record;
  const {
    findings = [],
    extra,
    approval_id,
    source,
    dimensions,
    principal,
    origin,
    shadowed,
  } = record.detail;
  return {
    ...record,
    subject: "",
    workspace: null,
    reason: findings.find((finding) => finding.source === "guard")?.reason ?? "",
    detail: {
      findings: findings.map(({ span: _, ...finding }) => finding),
      extra,
      approval_id,
      source,
      dimensions,
      principal,
      origin,
      shadowed,
    },
  };
}

export function answerView({ state, resolution, heard }: Approval): AnswerView {
  return {
    approval_state: state,
    resolved_decision: resolution?.decision,
    resolved_reason: resolution?.reason,
    resolved_by: resolution?.by,
    resolved_at: resolution ? iso(resolution.at) : undefined,
    withdrawn: resolution?.withdrawn,
    heard,
  };
}

export function approvalView(approval: Approval): ApprovalView {
  const { id, expires_at, call } = approval;
  return {
    ...callView(call),
    ...answerView(approval),
    approval_id: id,
    approval_kind: call.event_type === "confirmation" ? "confirmation" : "defer",
    input: inputOf(call),
    created_at: iso(call.at),
    expires_at: iso(expires_at),
    timeout_s: (expires_at - call.at) / 1000,
  };
}
