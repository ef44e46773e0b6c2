import type { Environments, ProgramDescription, Target } from "@clawsentry/effects";
import type { Rule } from "./rule.js";

export type Preset = "low" | "medium" | "high" | "strict";
export type FindingAction = "broadcast" | "defer" | "block";

/** The numbers behind a preset. */
export interface Tuning {
  /** Scores from which a call's risk is medium, high and critical. */
  thresholdMedium: number;
  thresholdHigh: number;
  thresholdCritical: number;
  weightMaxD123: number;
  weightD4: number;
  weightD5: number;
  d6Multiplier: number;
  externalContentD6Boost: number;
  /** Counts of high-risk calls from which D4 is 1 and 2. */
  d4MidThreshold: number;
  d4HighThreshold: number;
  d4FrequencyEnabled: boolean;
  d4BurstCount: number;
  d4BurstWindowSeconds: number;
  d4RepetitiveCount: number;
  d4RepetitiveWindowSeconds: number;
  d4RatePerMinute: number;
  /** Output scores from which a finding is monitored, escalated and an emergency. */
  postActionMonitor: number;
  postActionEscalate: number;
  postActionEmergency: number;
  externalContentPostActionMultiplier: number;
  /** Regular expressions for paths whose content is not scanned. */
  postActionWhitelist: readonly string[];
  postActionFindingAction: FindingAction;
  trajectoryAlertAction: FindingAction;
  trajectoryMaxEvents: number;
}

/** Lets one rule pass for a path (a glob, which may start with `~` or be relative), a host, a target or a command. */
export interface Exception {
  rule: string;
  path?: string;
  host?: string;
  target?: Target;
  /** A shell command. What it does at the top of the project passes, in any spelling. */
  command?: string;
}

/** What the person whose agent it is may change. */
export interface ManagedLimits {
  /** Whether the engine's own option may weaken the policy's. */
  maySet(option: "preset" | "tuning"): boolean;
  /** Whether a grant may lift this rule for other calls than the one that was answered. */
  mayLift(rule: string): boolean;
  /** Whether only an answer from the team's operators frees a call that this rule defers. */
  needsOperator(rule: string): boolean;
}

export interface Policy {
  preset?: Preset;
  tuning?: Partial<Tuning>;
  /** Allow everything, and report what would have been stopped. */
  shadow?: boolean;
  rules?: readonly Rule[];
  programs?: readonly ProgramDescription[];
  /** Globs, which may start with `~` or be relative to the workspace. */
  protectedPaths?: readonly string[];
  scratchPaths?: readonly string[];
  /** Names of hosts, databases, contexts and the like that are production, or are not. */
  environments?: Environments;
  /** Set it when a rule matches on landings. A landing lists those of these patterns that its host fits. */
  watchedHosts?: readonly string[];
  exceptions?: readonly Exception[];
  /** Why part of this policy could not be loaded. While it is set, only reading passes unasked. */
  broken?: string;
  /** Set under a team's or a machine's policy. */
  managed?: ManagedLimits;
  /** The policy for a call that works in these folders, if any of them is in a project with more to say. */
  reaching?(folders: readonly string[], globs?: readonly string[]): Policy | undefined;
}
