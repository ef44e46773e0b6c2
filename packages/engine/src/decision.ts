import type { Effect } from "@clawsentry/effects";
import type { Grant } from "./grants/grant.js";
import type { Offer } from "./grants/permit.js";
import type { Json } from "./state.js";

export type Verdict = "allow" | "defer" | "block" | "modify";
export type Risk = "low" | "medium" | "high" | "critical";
export type Tier = "L1" | "L2" | "L3";

export const RISKS: readonly Risk[] = ["low", "medium", "high", "critical"];

export function riskAtLeast(risk: Risk, floor: Risk): boolean {
  return RISKS.indexOf(risk) >= RISKS.indexOf(floor);
}

/** One reason for a verdict, from a rule, a guard or a reviewer. */
export interface Finding {
  rule: string;
  source: "rule" | "guard" | "review" | "system";
  /** `allow` only observes. */
  verdict: "allow" | "defer" | "block";
  risk: Risk;
  /** What would be lost. */
  reason: string;
  safer?: string;
  /** The effect at fault, whose span marks the guilty text. */
  effect?: Effect;
  /** A tier that must review the call; if it cannot, the call defers. */
  review?: "L2" | "L3";
  /** Stored and streamed with the decision under each of its keys, such as `anti_bypass`. */
  details?: Record<string, Json>;
  /** Events about this decision must not show the call's input. */
  conceal?: boolean;
}

/** Tool, path, command, session history, trust and injection, each from 0 to 3. */
export interface Dimensions {
  d1: number;
  d2: number;
  d3: number;
  d4: number;
  d5: number;
  d6: number;
}

/** Something that operators should hear of, in the fields of its stream event. */
export interface Notice {
  /** Such as `trajectory_alert`, `post_action_finding` or `session_enforcement_change`. */
  type: string;
  [field: string]: Json;
}

export type Review =
  | {
      tier: "L2" | "L3";
      status: "completed";
      risk: Risk;
      reasons: string[];
      confidence: number;
      trace?: Json;
      notices?: Notice[];
    }
  | { tier: "L2" | "L3"; status: "skipped" | "degraded"; reason: string; notices?: Notice[] };

export interface Decision {
  /** Set on a defer that only a grant from one of the team's operators frees. */
  operatorsOnly?: true;
  verdict: Verdict;
  risk: Risk;
  reason: string;
  safer?: string;
  /** The ids of `findings`. */
  rules: string[];
  /** Strictest first. */
  findings: Finding[];
  effects: Effect[];
  /** The text that spans point into: the command, or the call's main argument. Not redacted. */
  subject: string;
  /** The highest tier that completed. */
  tier: Tier;
  dimensions: Dimensions;
  score: number;
  notices: Notice[];
  reviews?: Review[];
  /** On every defer, and on the retry of one: a hash of the exact input, its effects and the scripts that it runs. */
  fingerprint?: string;
  /** The grant that let a deferred call through. */
  grant?: Grant;
  /** The ids of all the lasting grants that let it through. */
  grantIds?: string[];
  /** What a lasting grant would free. Left out where none could. */
  offer?: Offer;
  /** With `modify`: the input to run. */
  input?: Json;
  /** The checkpoint that was saved before the call could run. */
  checkpoint?: string;
  /** In shadow mode: the verdict that was not enforced. */
  shadowed?: "defer" | "block";
}
