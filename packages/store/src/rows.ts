import type {
  Dimensions,
  Finding,
  Grant,
  Json,
  Offer,
  Review,
  Risk,
  Span,
  Tier,
  Verdict,
} from "@clawsentry/engine";

// Stored names are those of the reports, so a row needs little translation. Times are epoch milliseconds.

export type EventType =
  "pre_action" | "post_action" | "pre_prompt" | "post_response" | "confirmation" | "session" | "error";

export type StoredFinding = Pick<Finding, "rule" | "source" | "verdict" | "risk" | "reason" | "safer"> & {
  span?: Span;
};

/** Where in a team a record was made. */
export interface Origin {
  member: string;
  machine: string;
  project?: string;
}

/** What no query filters on. Plain work leaves most of it out. */
export interface RecordDetail {
  /** A tool call with none had just a command, which is the subject. */
  input?: unknown;
  /** `input` also had a command, which is the subject. */
  less_command?: boolean;
  cwd?: string;
  safer?: string;
  /** Spans point into the record's subject. */
  findings?: StoredFinding[];
  /** In plain words. */
  effects?: string[];
  dimensions?: Dimensions;
  reviews?: Review[];
  grant?: Grant;
  /** What a lasting grant would free. */
  offer?: Offer;
  modified_input?: Json;
  shadowed?: "defer" | "block";
  approval_id?: string;
  checkpoint?: string;
  principal?: string;
  origin?: Origin;
  /** Only the team's operators may allow this call. */
  operators_only?: true;
  trace_id?: string;
  /** Left out when the policy decided. */
  source?: "operator" | "system";
  /** Left out when the rules decided. */
  policy_id?: string;
  failure?: string;
  /** The findings' details, such as `anti_bypass`. */
  extra?: Record<string, Json>;
  /** Stream events must not show the call. */
  concealed?: boolean;
  patterns?: string[];
  /** With findings in a tool's output: the event of the call that brought them. */
  call_event_id?: string;
  /** The subject or the input was cut to the size that is kept. */
  truncated?: boolean;
}

export interface NewRecord {
  at: number;
  session_id: string;
  event_id: string;
  event_type: EventType;
  /** `invalid` marks a request that could not be read, and `session:end` ends a session. */
  subtype: string | null;
  agent_id: string | null;
  framework: string | null;
  adapter: string | null;
  workspace: string | null;
  tool: string | null;
  verdict: Verdict;
  risk: Risk;
  tier: Tier;
  score: number;
  subject: string;
  reason: string;
  detail: RecordDetail;
  /** Values to remove from every field, where the text alone would not show them all. Never stored. */
  secrets?: readonly string[];
}

export interface StoredRecord extends NewRecord {
  id: number;
}

/** Something other than a verdict that operators should hear of. */
export interface NewNotice {
  at: number;
  session_id: string;
  type: string;
  risk: Risk;
  fields: Record<string, unknown>;
}

/** Records and notices share one sequence of ids, which rises in commit order and has no holes. */
export type LogEntry = StoredRecord | (NewNotice & { id: number });

export interface Resolution {
  decision: "allow-once" | "allow-session" | "allow-always" | "deny" | "modify";
  by: string;
  at: number;
  reason?: string;
  /** Nobody answered: the question lapsed. */
  withdrawn?: true;
}

export interface Approval {
  id: string;
  session_id: string;
  fingerprint: string;
  state: "pending" | "resolved" | "timeout";
  expires_at: number;
  /** The deferred call, kept at far greater length than its record. */
  call: NewRecord;
  resolution: Resolution | null;
  /** Whether a verdict has brought the agent the answer. Left out while there is none to bring. */
  heard?: boolean;
  /** For a member's approval: the rest of the operator's answer, which that member's judge carries out. */
  relayed?: { rewrite?: { command: string } | { input: Json }; lastsMs?: number };
}

export interface Alert {
  id: string;
  at: number;
  session_id: string;
  severity: Risk;
  metric: string;
  message: string;
  details: Record<string, unknown>;
  acknowledged_by: string | null;
  acknowledged_at: number | null;
}

export type Counts = Record<string, number>;

/** A session's records, added up. */
export interface SessionTotals {
  session_id: string;
  agent_id: string | null;
  framework: string | null;
  adapter: string | null;
  workspace: string | null;
  /** The highest so far. */
  risk: Risk;
  ended: boolean;
  first_at: number;
  last_at: number;
  events: number;
  high_risk_events: number;
  cumulative_score: number;
  latest_score: number;
  previous_score: number;
  score_ewma: number;
  verdicts: Counts;
  tiers: Counts;
  tools: Counts;
}

/** The records of a stretch of time, added up. */
export interface Totals {
  records: number;
  invalid: number;
  /** Sessions that have not ended, counted where their last event falls. */
  active_sessions: number;
  framework: Counts;
  adapter: Counts;
  event_type: Counts;
  verdict: Counts;
  /** Verdicts on tool calls alone. */
  call_verdict: Counts;
  risk: Counts;
  tier: Counts;
}
