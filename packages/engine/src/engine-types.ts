import type { Disk, ToolCall } from "@clawsentry/effects";
import type { SlowAnalyzer } from "./analysis-job.js";
import type { Author } from "./authority/hearing.js";
import type { Decision, Notice, Risk } from "./decision.js";
import type { Grant } from "./grants/grant.js";
import type { PermitLookup } from "./grants/permit.js";
import type { Loss } from "./history/loss.js";
import type { Checkpoints } from "./history/port.js";
import type { Policy, Preset, Tuning } from "./policy.js";
import type { Guard, Reviewer } from "./ports.js";
import type { SessionState, StatePort } from "./state.js";

/** Where this guard itself lives, so that touching it counts as tampering. */
export interface GuardLocation {
  /** Its state directory, database, socket and env file. */
  paths?: readonly string[];
  port?: number;
  pid?: number;
}

export interface EngineOptions {
  /** These two beat the policy's own. */
  preset?: Preset;
  tuning?: Partial<Tuning>;
  /** A function gives each project its own policy. It should return the same object while nothing changes. */
  policy?: Policy | ((call: ToolCall) => Policy);
  guards?: readonly Guard[];
  reviewers?: readonly Reviewer[];
  /** `nodeDisk()` from `@clawsentry/engine/node` reads this machine. Without one, verdicts are more cautious. */
  disk?: Disk;
  /** Takes the calls that would keep this thread for more than a few milliseconds. See `analysisThreads`. */
  analyzeSlow?: SlowAnalyzer;
  /** Memory by default. */
  state?: StatePort;
  checkpoints?: Checkpoints;
  self?: GuardLocation;
  /** How long a deferred call counts as waiting, and a single-use grant stays good. One day by default. */
  approvalTtlMs?: number;
  now?: () => number;
}

/**
 * Runs one synchronous step on the session's state, in place of the state port. Slow work is done between steps.
 * `resultOf` gives the result if this step is the last, so that a caller can store it in the same commit.
 */
export type Update<Result> = <Step>(
  step: (state: SessionState) => Step,
  resultOf?: (step: Step) => Result | undefined,
) => Step | Promise<Step>;

export interface ObserveOptions extends Pick<EvaluateOptions, "eventId" | "remote"> {
  update?: Update<ScanResult>;
}

export interface EvaluateOptions {
  update?: Update<Decision>;
  eventId?: string;
  /** When reviewers must have answered, in milliseconds since the epoch. */
  deadline?: number;
  /** Requires a review at this tier. */
  tier?: "L2" | "L3";
  /** D5: 0 is privileged, 1 standard, 2 untrusted or unstated. */
  trust?: 0 | 1 | 2;
  /** The call runs on another machine, so this one's disk says nothing about it. */
  remote?: boolean;
  /** Its agent would have checkpoints if it were judged on its own machine. */
  expectsUndo?: boolean;
  /** The operator chose this tool for the turn, so its name and annotations alone never stop it. */
  trustName?: boolean;
  /** A person has allowed this very call, as when they wrote it. A block still stands. */
  grant?: Grant;
  /** Who the call is for, where several people share a session. An answer frees only that one's calls. */
  principal?: string;
  /** Only the lasting grants that were given for `principal` count. */
  confined?: boolean;
  /** Finds lasting grants. It is asked only about a call that a rule defers. */
  permits?: PermitLookup;
  /** Judge as on a day when the user has not asked for the call, and, with `files`, when its files exist. */
  suppose?: "unasked" | "files";
  /** Judge by the rules alone, with the session's memory, and change nothing. */
  preview?: boolean;
}

export type Observation =
  /** What a call that ran gave back. */
  | { kind: "output"; call: ToolCall; text: string }
  /** Its author is the user, unless it says otherwise. */
  | { kind: "prompt"; sessionId?: string; text: string; author?: Author }
  /** The message that the agent ended its turn on, which the next prompt may answer. */
  | { kind: "reply"; sessionId?: string; text: string };

export interface ScanResult {
  risk: Risk;
  /** From 0 to 3. */
  score: number;
  tier: "log_only" | "monitor" | "escalate" | "emergency";
  patterns: ("indirect_injection" | "exfiltration" | "secret_exposure" | "obfuscation")[];
  notices: Notice[];
  /** With `checkpoints`: work that the call destroyed without saying so. */
  loss?: Loss;
  /** For the agent's next context. */
  note?: string;
  /** Checkpoints of the last day that were pruned, with the only copy of something. */
  pruned?: string[];
}

export interface Engine {
  /** Never rejects: any failure is a `block` that names its cause. */
  evaluate(call: ToolCall, options?: EvaluateOptions): Promise<Decision>;
  /** Learns what the user asked for and what the agent has read. Injected orders make the session stricter. */
  observe(observation: Observation, options?: ObserveOptions): Promise<ScanResult>;
  /**
   * Answers a deferred call by its decision's fingerprint. Evaluating the call again uses the grant.
   * `deny-retry` is a denial that the agent has not heard: its next try is stopped, whatever has changed.
   */
  answer(sessionId: string, fingerprint: string, answer: Grant | "deny" | "deny-retry"): Promise<void>;
  /** The port that the engine and its guards use, for operator actions such as a release. */
  readonly state: StatePort;
}
