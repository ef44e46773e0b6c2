import type { SettingValues } from "../settings/index.js";
import { approvalSettings, gatewaySettings, stateSettings } from "./gateway.js";
import { antiBypassSettings, enforcementSettings } from "./guards.js";
import { hookSettings } from "./hooks.js";
import { kitSettings } from "./kit.js";
import { reviewSettings } from "./review.js";
import { riskSettings } from "./risk.js";

/** Every variable that this app reads. `pnpm --filter clawsentry settings` rewrites the docs from it. */
export const SETTINGS = [
  gatewaySettings,
  stateSettings,
  approvalSettings,
  riskSettings,
  reviewSettings,
  antiBypassSettings,
  enforcementSettings,
  hookSettings,
  kitSettings,
  // One group on each line.
] as const;

export type Settings = SettingValues<typeof SETTINGS>;
