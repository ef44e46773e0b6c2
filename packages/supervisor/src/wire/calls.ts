import * as v from "valibot";
import { dimensions, fields, label, risk, tier, time, verdict } from "./common.js";

const review = v.union([
  v.object({
    tier: v.picklist(["L2", "L3"]),
    status: v.literal("completed"),
    risk,
    reasons: v.array(v.string()),
    confidence: v.number(),
    trace: v.optional(v.unknown()),
  }),
  v.object({
    tier: v.picklist(["L2", "L3"]),
    status: v.picklist(["skipped", "degraded"]),
    reason: v.string(),
  }),
]);

/** One judged event, the same in the stream, in lists and in approvals. All text is redacted. */
export const callViewSchema = v.object({
  event_id: v.string(),
  event_type: v.string(),
  timestamp: time,
  session_id: v.string(),
  agent_id: label,
  source_framework: label,
  tool_name: label,
  /** The command, or the call's main argument. */
  command: v.string(),
  decision: verdict,
  decision_source: v.picklist(["policy", "operator", "system"]),
  risk_level: risk,
  reason: v.string(),
  safer: v.optional(v.string()),
  rules: v.array(v.string()),
  /** The guilty parts of `command`. */
  spans: v.array(v.object({ start: v.number(), end: v.number() })),
  /** In plain words. Plain work that was allowed has none. */
  effects: v.array(v.string()),
  actual_tier: tier,
  l3_state: v.picklist(["not_triggered", "skipped", "completed", "degraded"]),
  composite_score: v.number(),
  dimensions: v.optional(dimensions),
  reviews: v.optional(v.array(review)),
  cwd: v.optional(v.string()),
  approval_id: v.optional(v.string()),
  grant: v.optional(
    v.object({
      scope: v.picklist(["once", "session", "always"]),
      by: v.string(),
      id: v.optional(v.string()),
    }),
  ),
  /** What "always, in this project" would free, and the command that does it. Absent where that is no answer. */
  always: v.optional(v.object({ project: v.string(), frees: v.array(v.string()), command: v.string() })),
  modified_input: v.optional(v.unknown()),
  checkpoint: v.optional(v.string()),
  principal: v.optional(v.string()),
  /** On a team's gateway: where the call was made. */
  origin: v.optional(v.object({ member: v.string(), machine: v.string(), project: v.optional(v.string()) })),
  /** Only the team's operators may allow it. */
  operators_only: v.optional(v.literal(true)),
  shadowed: v.optional(v.picklist(["defer", "block"])),
  anti_bypass: v.optional(v.unknown()),
  /** The call was longer than what is kept. */
  truncated: v.optional(v.boolean()),
  /** With findings in a tool's output: the event of the call that brought them. */
  call_event_id: v.optional(v.string()),
});
export type CallView = v.InferOutput<typeof callViewSchema>;

/** What has become of an approval. */
const answerViewSchema = v.object({
  approval_state: v.picklist(["pending", "resolved", "timeout"]),
  resolved_decision: v.optional(
    v.picklist(["allow-once", "allow-session", "allow-always", "deny", "modify"]),
  ),
  resolved_reason: v.optional(v.string()),
  resolved_by: v.optional(v.string()),
  resolved_at: v.optional(time),
  /** Nobody answered: the agent gave the call up, or nothing stops it any more. */
  withdrawn: v.optional(v.boolean()),
  /** False while the answer waits for the agent to retry its call. */
  heard: v.optional(v.boolean()),
});
export type AnswerView = v.InferOutput<typeof answerViewSchema>;

/** `approval` and `output` are filled in by lists, since they come after the verdict. */
export const decisionViewSchema = v.object({
  record_id: v.number(),
  ...callViewSchema.entries,
  approval: v.optional(answerViewSchema),
  /** What the scan found in the call's output. */
  output: v.optional(v.object({ risk_level: risk, reason: v.string() })),
});
export type DecisionView = v.InferOutput<typeof decisionViewSchema>;

export const decisionPageSchema = v.object({
  decisions: v.array(decisionViewSchema),
  next_cursor: v.nullable(v.number()),
});
export type DecisionPage = v.InferOutput<typeof decisionPageSchema>;

export const approvalViewSchema = v.object({
  ...callViewSchema.entries,
  approval_id: v.string(),
  approval_kind: v.picklist(["defer", "confirmation"]),
  ...answerViewSchema.entries,
  /** The tool's whole input. */
  input: v.unknown(),
  created_at: time,
  expires_at: time,
  timeout_s: v.number(),
});
export type ApprovalView = v.InferOutput<typeof approvalViewSchema>;

export const recordViewSchema = v.object({
  record_id: v.number(),
  recorded_at: time,
  event: v.object({
    event_id: v.string(),
    trace_id: label,
    event_type: v.string(),
    event_subtype: label,
    session_id: v.string(),
    agent_id: label,
    source_framework: label,
    occurred_at: time,
    tool_name: label,
    command: v.string(),
    payload: v.unknown(),
  }),
  decision: v.object({
    decision: verdict,
    reason: v.string(),
    risk_level: risk,
    policy_id: v.string(),
    decision_source: callViewSchema.entries.decision_source,
    failure_class: v.string(),
    modified_payload: v.unknown(),
    final: v.boolean(),
  }),
  risk_snapshot: v.object({
    risk_level: risk,
    composite_score: v.number(),
    dimensions: v.nullable(dimensions),
    classified_by: tier,
  }),
  meta: fields,
  l3_trace: v.unknown(),
});
export type RecordView = v.InferOutput<typeof recordViewSchema>;
