export type { Act, Disk, Effect, EffectKind, PathInfo, Span, ToolCall } from "@clawsentry/effects";
export { describeEffect, type ProgramDescription } from "@clawsentry/effects";
export type { AgentEvent, Asking, ClientAbilities, EventSource } from "./agent-event.js";
export type { Author } from "./authority/hearing.js";
export type { Unasked } from "./authority/unasked.js";
export * from "./decision.js";
export { createEngine } from "./engine.js";
export type * from "./engine-types.js";
export type { Grant } from "./grants/grant.js";
export {
  type HeldPermit,
  isSamePermit,
  type Offer,
  type Permit,
  type PermitLookup,
} from "./grants/permit.js";
export { type GuardToolOptions, guardTool, ToolRefusedError } from "./guard-tool.js";
export type { Loss } from "./history/loss.js";
export type * from "./history/port.js";
export type * from "./policy.js";
export type * from "./ports.js";
export { PRESETS } from "./presets.js";
export type * from "./rule.js";
export { checkRuleExamples, type WrongExample } from "./rule-examples.js";
export { defaultRules } from "./rules/index.js";
export { clearInjectionAlert } from "./session/alert.js";
export * from "./state.js";
