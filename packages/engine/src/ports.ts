import type { Effect, ToolCall } from "@clawsentry/effects";
import type { Decision, Finding, Notice, Review, Risk } from "./decision.js";
import type { SessionState } from "./state.js";

export interface SessionContext {
  sessionId: string;
  /** A guard keeps its entries under keys that start with its name. */
  state: SessionState;
  /** Milliseconds since the epoch. */
  now: number;
  /** The caller's id for this event, when it gave one. */
  eventId?: string;
  notify(notice: Notice): void;
}

export interface GuardContext extends SessionContext {
  call: ToolCall;
  effects: readonly Effect[];
  /** What the rules and earlier guards found. */
  findings: readonly Finding[];
  /** A person's grant has lifted all that the rules objected to. */
  pardoned?: boolean;
}

/**
 * A check that remembers. Guards run for calls with a session, and can only raise a verdict. A call
 * that a person has granted is recorded but not checked. A repeat of one that still waits for an answer is not
 * recorded, and stays a defer at most.
 * Methods are synchronous and change nothing but `state`, because an update may be run again.
 */
export interface Guard {
  name: string;
  check(context: GuardContext): Omit<Finding, "source"> | undefined;
  /** Learns from the final decision. */
  record?(context: GuardContext, decision: Decision): void;
  /** Hears of output or a prompt that the preset says should put the session under enforcement. */
  escalate?(context: SessionContext, action: "defer" | "block"): void;
}

/** A recent call that did something of note. It holds no input. */
export interface HistoryEntry {
  at: number;
  eventId?: string;
  tool: string;
  risk: Risk;
  /** Such as `secret-read`, `network`, `download`, `temp-write`, `temp-upload`, `recon`, `privilege`. */
  steps: string[];
}

export interface ReviewRequest {
  call: ToolCall;
  /** The decision so far, with any earlier review. */
  decision: Decision;
  /** L1 let the call pass without being sure of it. Never set for plain work. */
  doubtful: boolean;
  /** A guard or the caller requires this tier. */
  forced: boolean;
  history: readonly HistoryEntry[];
  /** Whether the workspace is on this machine. */
  local: boolean;
  /** When the answer is needed, in milliseconds since the epoch. The engine stops waiting then. */
  deadline: number;
}

/** A slower second opinion. A high risk defers, a critical one blocks, and nothing lowers a verdict. */
export interface Reviewer {
  tier: "L2" | "L3";
  /** Asked for every call that is neither blocked nor forced to this tier, so it must be cheap. */
  wants(request: ReviewRequest): boolean;
  review(request: ReviewRequest): Promise<Review>;
}
