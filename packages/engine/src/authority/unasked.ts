import type { Act, Effect, EffectKind } from "@clawsentry/effects";

/** Makes a rule one about an unasked act, which the user's prompt lifts. No other rule is lifted by a prompt. */
export interface Unasked<Kind extends EffectKind = EffectKind> {
  /** Asking for any of them lifts the rule, unless the first is forbidden. */
  acts: readonly Act[] | ((effect: Effect<Kind>) => readonly Act[]);
  /**
   * `unless-asked`, the default, also stops a caller that sends no prompts. `if-prompted` lets that caller pass.
   * `if-forbidden` stops only an act that the user has ruled out everywhere. `if-unwanted` is the default, but also
   * passes an act that may be a part of what was asked.
   */
  stops?: "unless-asked" | "if-prompted" | "if-forbidden" | "if-unwanted";
}
