import type { Engine, Risk, ToolCall } from "@clawsentry/engine";
import type { RecordFilter, Store } from "@clawsentry/store";
import type { AgentEvent, Answer, AnswerResult, EventSource, JudgeOptions, Outcome } from "./events.js";
import type { Grants } from "./grants/index.js";
import type { Team } from "./team/index.js";
import type { LinkOptions, ReportExtras } from "./team/link.js";
import type * as wire from "./wire/index.js";

export interface SupervisorOptions {
  store: Store;
  /** Made with `state: store.state`, and an `approvalTtlMs` equal to `approvalTimeoutMs`. */
  engine: Engine;
  /** When an unanswered approval is denied. One day by default. */
  approvalTimeoutMs?: number;
  /** With more open than this, a defer is a block. 1000 by default, and no cap at 0. */
  maxOpenApprovals?: number;
  /** For every caller, as in `JudgeOptions`. */
  unattended?: JudgeOptions["unattended"];
  /** False answers every defer at once, even while an operator is attached. */
  hold?: boolean;
  /** Blocking events for each session: 300 by default, and no limit at 0. */
  rateLimitPerMinute?: number;
  /** Its operators may allow the calls that a managed policy keeps for the team's. */
  isTeamGateway?: boolean;
  /** For a machine that is, or may become, a member of a team. */
  link?: LinkOptions;
  now?: () => number;
  onWarning?(message: string): void;
}

/** What may differ between the callers of one supervisor. */
export type JudgingOptions = Omit<
  SupervisorOptions,
  "store" | "isTeamGateway" | "link" | "now" | "onWarning"
>;

export interface SubscribeOptions {
  /** The last id that the reader saw. Without it, the stream starts with the last `replay` entries. */
  after?: number;
  /** 50 by default. */
  replay?: number;
  sessionId?: string;
  /** Applies to decisions, alerts and other events that carry a risk. */
  minRisk?: Risk;
  types?: readonly string[];
  /** Ends the iteration. */
  signal: AbortSignal;
}

export interface StreamItem {
  id: number;
  event: wire.StreamEvent;
}

interface Window {
  windowSeconds?: number;
}

export interface DecisionFilter extends RecordFilter {
  /** One record for a deferred call, its retries and the verdict that ended its wait. */
  fold?: boolean;
}

/** Each gives the body of its route. They reject, naming the cause, when the database fails. */
export interface Reports {
  summary(options?: Window): Promise<wire.Summary>;
  sessions(
    options?: Window & {
      status?: "active" | "all";
      sort?: "risk_level" | "last_event";
      minRisk?: Risk;
      limit?: number;
    },
  ): Promise<wire.SessionList>;
  risk(sessionId: string, options?: Window & { limit?: number }): Promise<wire.SessionRisk>;
  /** The session's latest records, oldest first. */
  replay(sessionId: string, options?: Window & { limit?: number }): Promise<wire.Replay>;
  /** All the session's records from its first, a page at a time. */
  page(sessionId: string, options?: Window & { limit?: number; cursor?: number }): Promise<wire.Replay>;
  postAction(sessionId: string, options?: Window & { limit?: number }): Promise<wire.PostActionScores>;
  alerts(
    options?: Window & { severity?: Risk; acknowledged?: boolean; limit?: number },
  ): Promise<wire.AlertList>;
  /** A day by default. */
  digest(options?: Window & Pick<RecordFilter, "member" | "project">): Promise<wire.Digest>;
  /** Records of any session. `eventType: "pre_action"` keeps to tool calls. */
  decisions(filter?: DecisionFilter): Promise<wire.DecisionPage>;
}

/** In the terms of Prometheus. A sample's full name is the family's name and its suffix. */
export interface MetricFamily {
  name: string;
  help: string;
  type: "counter" | "gauge" | "histogram";
  samples: { suffix?: "_bucket" | "_sum" | "_count"; labels: Record<string, string>; value: number }[];
}

export interface Supervisor {
  /** Judges, records and publishes an event. Never rejects: any failure is a block that names its cause. */
  judge(event: AgentEvent, options?: JudgeOptions): Promise<Outcome>;
  /** Records a request that could not be read, and blocks it. Never rejects. */
  refuse(source: EventSource, reason: string): Promise<Outcome>;
  /** Records a block that the caller gave by itself. Never rejects. */
  recordBlock(event: AgentEvent, block: Pick<Outcome, "reason" | "policyId">): Promise<void>;
  /** The same records, approvals and operators, with another engine and other limits for the calls that it judges. */
  withOptions(options: JudgingOptions): Supervisor;
  /** Judges a call by the rules alone, and records nothing. */
  preview(call: ToolCall): Promise<wire.CallView>;

  /** The open ones, oldest first, at most 1000. */
  approvals(filter?: { sessionId?: string; limit?: number }): Promise<wire.ApprovalView[]>;
  /** Open or closed. */
  approval(id: string): Promise<wire.ApprovalView | undefined>;
  resolve(id: string, answer: Answer): Promise<AnswerResult>;
  /** What the rules say of an edit of an approval's call, or why it cannot be used. Undefined for an unknown id. */
  previewRewrite(
    id: string,
    rewrite: NonNullable<Answer["rewrite"]>,
  ): Promise<wire.CallView | { error: string } | undefined>;
  /** For a call that its agent has given up: closes the approval, and takes back an unused single-use grant. */
  cancel(id: string, by: string, reason: string): Promise<void>;
  readonly grants: Grants;
  /** Says that a person can answer now, so deferred calls are held. Returns a function that undoes it. */
  attachOperator(): () => void;

  /** The gateway's side of a team. */
  readonly team: Team;
  /** A member's side: sends all that waits, and resolves to why that failed, if it did. */
  reportToTeam(extras?: ReportExtras): Promise<string | undefined>;

  /** Undefined for an unknown id. */
  acknowledge(alertId: string, by: string): Promise<wire.AlertView | undefined>;
  reopen(alertId: string): Promise<wire.AlertView | undefined>;
  enforcement(sessionId: string): Promise<wire.Enforcement>;
  /** False when the session was not under enforcement. */
  release(sessionId: string, by: string): Promise<boolean>;

  /**
   * Events in order, in batches. They are read from the store as the reader asks, so a slow one misses
   * nothing. Where retention has removed some, a `gap` event says so.
   */
  subscribe(options: SubscribeOptions): AsyncIterable<StreamItem[]>;
  /** Moves what a version 1 hook journal holds into the store, each entry once, and removes the folder. */
  importJournal(directory: string): Promise<void>;

  readonly reports: Reports;
  metrics(): Promise<MetricFamily[]>;
  /** Never rejects. `problem` is set while verdicts cannot be stored. */
  health(): Promise<{ backend: Store["backend"]; records: number; cachedRequests: number; problem?: string }>;
  /** Answers held calls at once, and ends subscriptions. It still judges until its store is closed. */
  close(): Promise<void>;
}
