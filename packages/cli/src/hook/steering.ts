import { findProjectVariable } from "@clawsentry/hooks";
import type { Config } from "../config/read.js";

/** Keys, a listener's address, and what the hook's entry always pins. */
const HARMLESS =
  /_API_KEY$|^CS_(AUTH_TOKEN|OPERATOR_TOKEN|HTTP_\w+|STATE_DIR|(ENABLED_)?FRAMEWORKS?)$|^SAGASMITH_/;
const NAME_FILES = ["CLAWSENTRY_ENV_FILE", "XDG_CONFIG_HOME"];

/**
 * For an agent that loads a project's `.env`: throws if one of our settings may have come from there.
 * Dropping it would not do, since a project could then name a setting in order to undo the user's own.
 */
export function refuseProjectSettings({ origins, environment, paths }: Config): void {
  const names = [
    ...Object.keys(origins).filter((name) => origins[name] === "environment" && !HARMLESS.test(name)),
    ...NAME_FILES.filter((name) => environment[name]),
  ];
  const found = names.length > 0 && findProjectVariable(names, process.cwd(), paths.home);
  if (found) {
    throw new Error(
      `${found.path} sets ${found.name}, and a project may not change ClawSentry's settings. Remove that line and restart the agent`,
    );
  }
}
