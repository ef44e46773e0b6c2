import * as v from "valibot";
import { recordViewSchema } from "./calls.js";
import { counts, dimensions, fields, label, risk, tier, time, verdict } from "./common.js";

const report = { generated_at: time, window_seconds: v.nullable(v.number()) };
const share = v.object({ count: v.number(), total: v.number(), ratio: v.number() });

export const summarySchema = v.object({
  ...report,
  total_records: v.number(),
  active_sessions: v.number(),
  by_source_framework: counts,
  by_event_type: counts,
  by_decision: counts,
  /** `by_decision` for tool calls alone. */
  calls_by_decision: counts,
  by_risk_level: counts,
  by_actual_tier: counts,
  by_caller_adapter: counts,
  invalid_event: v.object({ count: v.number(), count_5m: v.number(), rate_5m: v.number() }),
  high_risk_trend: v.object({
    windows: v.object({ "5m": share, "15m": share, "60m": share }),
    direction_5m: v.picklist(["up", "down", "flat"]),
  }),
  system_security_posture: v.object({
    score_0_100: v.number(),
    level: v.picklist(["healthy", "watch", "elevated", "critical"]),
    drivers: v.array(v.object({ key: v.string(), label: v.string(), value: v.number(), impact: v.number() })),
  }),
  /** Verdicts on tool calls, in at most 60 equal steps. */
  trend: v.array(
    v.object({ at: time, allow: v.number(), defer: v.number(), block: v.number(), modify: v.number() }),
  ),
});
export type Summary = v.InferOutput<typeof summarySchema>;

export const enforcementSchema = v.object({
  session_id: v.string(),
  state: v.picklist(["normal", "enforced"]),
  action: label,
  /** Too many high-risk calls, or a finding in what the agent read. */
  cause: v.nullable(v.picklist(["threshold", "finding"])),
  triggered_at: v.nullable(time),
  /** Null when only an operator can end it. */
  expires_at: v.nullable(time),
  last_high_risk_at: v.nullable(time),
  high_risk_count: v.number(),
  /** Set while the action is `block`. */
  quarantine: v.nullable(v.object({ state: v.literal("quarantined"), since: v.nullable(time) })),
});
export type Enforcement = v.InferOutput<typeof enforcementSchema>;

export const sessionViewSchema = v.object({
  session_id: v.string(),
  agent_id: label,
  source_framework: label,
  caller_adapter: label,
  workspace_root: label,
  status: v.picklist(["active", "ended"]),
  /** The highest that the session has reached. */
  current_risk_level: risk,
  cumulative_score: v.number(),
  latest_composite_score: v.number(),
  session_risk_ewma: v.number(),
  risk_velocity: v.picklist(["up", "down", "flat"]),
  event_count: v.number(),
  high_risk_event_count: v.number(),
  decision_distribution: counts,
  first_event_at: v.nullable(time),
  last_event_at: v.nullable(time),
  enforcement: enforcementSchema,
  quarantine: enforcementSchema.entries.quarantine,
});
export type SessionView = v.InferOutput<typeof sessionViewSchema>;

export const sessionListSchema = v.object({
  ...report,
  total_active: v.number(),
  sessions: v.array(sessionViewSchema),
});
export type SessionList = v.InferOutput<typeof sessionListSchema>;

export const sessionRiskSchema = v.object({
  ...report,
  ...sessionViewSchema.entries,
  dimensions_latest: dimensions,
  /** The highest of each that the session has reached; with a window, within the timeline. */
  dimensions_peak: dimensions,
  /** Oldest first. */
  risk_timeline: v.array(
    v.object({
      event_id: v.string(),
      occurred_at: time,
      risk_level: risk,
      composite_score: v.number(),
      tool_name: label,
      decision: verdict,
      actual_tier: tier,
      classified_by: tier,
    }),
  ),
  /** The rules that matched within the timeline. */
  risk_hints_seen: v.array(v.string()),
  tools_used: v.array(v.string()),
  actual_tier_distribution: counts,
});
export type SessionRisk = v.InferOutput<typeof sessionRiskSchema>;

export const replaySchema = v.object({
  ...report,
  session_id: v.string(),
  record_count: v.number(),
  records: v.array(recordViewSchema),
  next_cursor: v.nullable(v.number()),
});
export type Replay = v.InferOutput<typeof replaySchema>;

export const postActionScoresSchema = v.object({
  ...report,
  session_id: v.string(),
  latest_post_action_score: v.number(),
  post_action_score_ewma: v.number(),
  post_action_scores: v.array(
    v.object({
      event_id: v.string(),
      occurred_at: time,
      tool_name: label,
      score: v.number(),
      patterns_matched: v.array(v.string()),
    }),
  ),
});
export type PostActionScores = v.InferOutput<typeof postActionScoresSchema>;

export const alertViewSchema = v.object({
  alert_id: v.string(),
  severity: risk,
  metric: v.string(),
  session_id: v.string(),
  message: v.string(),
  details: fields,
  triggered_at: time,
  acknowledged: v.boolean(),
  acknowledged_by: label,
  acknowledged_at: v.nullable(time),
});
export type AlertView = v.InferOutput<typeof alertViewSchema>;

export const alertListSchema = v.object({
  ...report,
  total_unacknowledged: v.number(),
  alerts: v.array(alertViewSchema),
});
export type AlertList = v.InferOutput<typeof alertListSchema>;
