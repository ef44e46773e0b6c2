import type {
  ClientAbilities,
  Decision,
  EvaluateOptions,
  Json,
  Risk,
  ScanResult,
  Tier,
  Verdict,
} from "@clawsentry/engine";
import type { GrantView } from "./wire/index.js";

export type { AgentEvent, EventSource } from "@clawsentry/engine";

export interface JudgeOptions
  extends ClientAbilities,
    Pick<EvaluateOptions, "deadline" | "tier" | "trust" | "remote" | "expectsUndo" | "trustName"> {
  /** The same event under the same id, before `deadline`, gets the first one's outcome and no second record. */
  requestId?: string;
  /** Until when the client will wait for an operator, in epoch milliseconds. Without it, nothing is held. */
  holdUntil?: number;
  /** Ends a hold, leaving the approval open. A function is called only when a hold starts. */
  signal?: AbortSignal | (() => AbortSignal);
}

export type Failure =
  "input_invalid" | "rate_limited" | "approval_timeout" | "approval_queue_full" | "upstream_unavailable";

/** What to tell the agent. It is on disk, unless `failure` is `upstream_unavailable`. */
export interface Outcome {
  eventId: string;
  verdict: Verdict;
  risk: Risk;
  tier: Tier;
  /** With an open approval, it names the approval and says to retry once that is granted. */
  reason: string;
  safer?: string;
  source: "policy" | "operator" | "system";
  /** `l1-rule-engine`, `defer-bridge`, a guard's rule such as `anti-bypass-exact-repeat`, and so on. */
  policyId: string;
  failure?: Failure;
  approvalId?: string;
  /** What the user can type so as never to be asked about this again. */
  allowCommand?: string;
  /** Set on every defer, and when the rate limit is hit. */
  retryAfterMs?: number;
  /** With `modify`: the tool input to run. */
  input?: Json;
  /** The engine's own answer, not redacted, where it was asked. */
  decision?: Decision;
  scan?: ScanResult;
  /** With findings in a tool's output: the recorded call that brought them. */
  sourceCall?: { eventId: string; subject: string };
}

export interface Answer {
  decision: "allow-once" | "allow-session" | "allow-always" | "deny";
  /** With `allow-always`: how long the grant lasts. For good by default. */
  lastsMs?: number;
  /** Who answered, for the audit. */
  by: string;
  /** With a denial, the agent is told this. */
  reason?: string;
  /** With `allow-once`: run this instead. `command` replaces that one field of the input. */
  rewrite?: { command: string } | { input: Json };
}

/** In HTTP: 200, 404, 409 and 400. After `invalid` the approval is still open. */
export type AnswerResult =
  { status: "ok"; grant?: GrantView } | { status: "unknown" | "closed" | "invalid"; error: string };
