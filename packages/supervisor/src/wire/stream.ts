import type { Risk } from "@clawsentry/engine";
import type { ApprovalView, DecisionView } from "./calls.js";

/** The fields of each event, beside `type`, `timestamp` and `session_id`. */
export interface StreamEventFields {
  /** After an anti-bypass match, `command` is empty and nothing else tells what the call was. */
  decision: DecisionView;
  /** Concealed likewise. The list of approvals always has the whole call. */
  defer_pending: Pick<
    ApprovalView,
    | "approval_id"
    | "approval_kind"
    | "approval_state"
    | "event_id"
    | "tool_name"
    | "command"
    | "reason"
    | "risk_level"
    | "timeout_s"
    | "expires_at"
    | "anti_bypass"
  >;
  defer_resolved: {
    approval_id: string;
    approval_state: "resolved" | "timeout" | "queue_full";
    resolved_decision: NonNullable<ApprovalView["resolved_decision"]>;
    resolved_reason: string;
    resolved_by: string;
  };
  alert: { alert_id: string; severity: Risk; metric: string; current_risk: Risk; message: string };
  alert_acknowledged: { alert_id: string; acknowledged_by: string };
  alert_reopened: { alert_id: string };
  session_start: { agent_id: string | null; source_framework: string | null };
  session_risk_change: { previous_risk: Risk; current_risk: Risk; trigger_event: string };
  session_enforcement_change: {
    /** The end of a quarantine is told as both `quarantine_released` and `released`. */
    state: "enforced" | "released" | "quarantine_released";
    action: string | null;
    high_risk_count: number;
    released_by?: string;
  };
  post_action_finding: {
    event_id: string;
    tier: string;
    patterns_matched: string[];
    score: number;
    handling: string;
  };
  trajectory_alert: {
    sequence_id: string;
    risk_level: Risk;
    matched_event_ids: string[];
    reason: string;
    handling: string;
  };
  budget_exhausted: { provider: string; tier: string; budget: unknown };
  /** Events were lost to retention, or the database is not the one that gave the reader its id. */
  gap: { reason: string };
}

export type StreamEvent<Type extends keyof StreamEventFields = keyof StreamEventFields> = {
  [T in Type]: { type: T; timestamp: string; session_id: string } & StreamEventFields[T];
}[Type];
