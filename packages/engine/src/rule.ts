import type { Effect, EffectKind, ToolCall } from "@clawsentry/effects";
import type { Authority } from "./authority/authority.js";
import type { Unasked } from "./authority/unasked.js";
import type { Risk } from "./decision.js";

/** What a rule may know beside the effect itself. */
export interface Situation {
  hasWorkspace: boolean;
  /** The session has read outside text that gives orders. */
  suspicious: boolean;
  authority: Authority;
  /** Rules about unasked acts apply even where no prompt has been heard. */
  supposeUnasked?: boolean;
}

/** A shell command, or any other call. It runs in `/home/dev/project` unless it says otherwise. */
export type Example = string | ToolCall;

export interface Rule<Kind extends EffectKind = EffectKind> {
  id: string;
  effects: readonly Kind[];
  /** Narrows the match; without it, every effect of those kinds matches. Text is a match, and its cause. */
  when?(effect: Effect<Kind>, situation: Situation): boolean | string;
  unasked?: Unasked<Kind>;
  verdict: "defer" | "block";
  risk: Risk;
  /** What would be lost. `{target}` stands for the effect's target, and `{cause}` for what `when` returned. */
  reason: string;
  /** What to do instead. Commands in backticks are tested to pass. */
  safer: string;
  /** Truer words for some of the effects that it matches. */
  explain?(effect: Effect<Kind>): { reason?: string; safer?: string } | undefined;
  examples: { match: readonly Example[]; pass: readonly Example[] };
}
