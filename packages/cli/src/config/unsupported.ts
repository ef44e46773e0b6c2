import { unreadVariables } from "../settings/index.js";
import { SETTINGS } from "./index.js";
import type { Config } from "./read.js";

const OURS = /^(CS_|AHP_|OPENCLAW_(WEBHOOK|ENFORCEMENT|OPERATOR|WS)_)/;

/** One message that names every variable which is set and has no effect, be it retired or misspelt. */
export function unsupportedSettings({ settings, sources }: Config): string | undefined {
  const names = unreadVariables(SETTINGS, sources, OURS);
  if (settings.CS_DEFER_TIMEOUT_ACTION === "allow") names.push("CS_DEFER_TIMEOUT_ACTION=allow");
  return names.length > 0
    ? `These settings are not supported, and have no effect: ${names.join(", ")}`
    : undefined;
}
