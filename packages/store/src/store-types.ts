import type { Risk, SessionState, StatePort, Verdict } from "@clawsentry/engine";
import type {
  Alert,
  Approval,
  EventType,
  LogEntry,
  NewNotice,
  NewRecord,
  SessionTotals,
  StoredRecord,
  Totals,
} from "./rows.js";

export interface StoreOptions {
  /** How long records are kept: 30 days by default, and for ever at 0. */
  retentionSeconds?: number;
  /** How many idle sessions keep their state in memory. */
  cachedSessions?: number;
  now?: () => number;
  /** Hears of trouble in background work, which no caller is waiting for. */
  onWarning?(message: string): void;
}

/** What one transaction writes. All text is redacted on the way in. */
export interface Transaction {
  /** The session's state, as `store.state` shows it too. */
  readonly state: SessionState;
  record(record: NewRecord): void;
  notice(notice: NewNotice): void;
  putApproval(approval: Approval): void;
  putAlert(alert: Alert): void;
  /** Calls back when this attempt is over, whether or not it was committed. */
  afterwards(callback: () => void): void;
}

export interface RecordFilter {
  sessionId?: string;
  eventId?: string;
  agentId?: string;
  member?: string;
  /** A project as a team's records name it, or a workspace's path or last name. */
  project?: string;
  eventType?: EventType;
  /** In any letter case. */
  tool?: string;
  verdict?: Verdict;
  risk?: Risk;
  minRisk?: Risk;
  /** Each word or "quoted phrase" is found in the call, its reason, rules, agent, session or workspace. */
  text?: string;
  /** Only tool output and prompts in which the scan found something. */
  findings?: boolean;
  /** Only records with an L2 or L3 review. */
  reviewed?: boolean;
  /** Only records with a checkpoint. */
  checkpoint?: boolean;
  /** Epoch milliseconds; `since` is included and `until` is not. */
  since?: number;
  until?: number;
  /** Newest first by default. */
  order?: "newest" | "oldest";
  /** Continue past the record with this id. */
  cursor?: number;
  /** 100 by default, 1000 at most. */
  limit?: number;
}

/** How many records have each value. A record counts once for each of its findings' rules. */
export interface RecordCounts
  extends Record<"verdict" | "risk" | "framework" | "tool" | "rule", Map<string, number>> {
  total: number;
}

export interface SessionFilter {
  /** Leave out the sessions that have ended. */
  active?: boolean;
  since?: number;
  minRisk?: Risk;
  sort?: "risk_level" | "last_event";
  limit?: number;
}

export interface AlertFilter {
  severity?: Risk;
  acknowledged?: boolean;
  metric?: string;
  since?: number;
  limit?: number;
}

export interface ApprovalFilter {
  sessionId?: string;
  expiredBy?: number;
  limit?: number;
}

export interface Store {
  readonly backend: "sqlite" | "postgresql";
  /** Hand this to `createEngine`. Inside `transact`, its changes commit with that transaction. */
  readonly state: StatePort;
  /**
   * Runs `work` and resolves once its writes and the session's state changes are committed, together.
   * If another process changed the session meanwhile, nothing is written and `work` runs again.
   */
  transact<Result>(sessionId: string, work: (tx: Transaction) => Result | Promise<Result>): Promise<Result>;
  /** The committed state of some sessions, or just the keys that start with a prefix. */
  stateOf(sessionIds: readonly string[], keyPrefix?: string): Promise<Map<string, Map<string, unknown>>>;
  /** The committed values of those of a session's keys that it has, in no order. */
  entries(sessionId: string, keys: readonly string[]): Promise<unknown[]>;

  records(filter?: RecordFilter): Promise<{ records: StoredRecord[]; next: number | null }>;
  /** Counts all that match, or the newest `limit` of them. */
  countRecords(filter?: Omit<RecordFilter, "order" | "cursor">): Promise<RecordCounts>;
  /** Entries with an id above `after`, in order. */
  log(after: number, limit: number): Promise<LogEntry[]>;
  /** The newest entry's id, or 0. */
  lastId(): Promise<number>;
  /** Calls back after each commit, this process's or another gateway's. Returns a function that stops it. */
  onCommit(listener: (change: { approvals: boolean }) => void): () => void;

  approval(id: string): Promise<Approval | undefined>;
  /** Those that exist, open or closed, in no order. */
  approvals(ids: readonly string[]): Promise<Approval[]>;
  /** The first to expire comes first. */
  openApprovals(filter?: ApprovalFilter): Promise<Approval[]>;
  approvalQueue(): Promise<{ open: number; nextExpiry: number | null }>;
  alert(id: string): Promise<Alert | undefined>;
  alerts(filter?: AlertFilter): Promise<{ alerts: Alert[]; unacknowledged: number }>;

  session(sessionId: string): Promise<SessionTotals | undefined>;
  sessions(filter?: SessionFilter): Promise<SessionTotals[]>;
  /** One total for each time given: the records from that second on. 0 stands for all that are kept. */
  totals(since: readonly number[]): Promise<Totals[]>;
  /** Verdicts on tool calls, in at most 60 equal steps that reach from `since` to now. */
  trend(since: number): Promise<{ at: number; verdicts: Totals["call_verdict"] }[]>;

  /** Deletes what is past retention. The store also does this by itself, each minute. */
  prune(): Promise<void>;
  /** Why writes fail at present, if they do. */
  problem(): Promise<string | undefined>;
  /** Waits for what is being committed. */
  close(): Promise<void>;
}
