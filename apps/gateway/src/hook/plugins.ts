import { type OpenClawApi, opencodePlugin, registerOpenClaw } from "@clawsentry/hooks";
import type { Runtime } from "../resident/installation.js";
import { readConfig, type SettingFlags } from "../settings/read.js";
import { hookOptions } from "./judges.js";

type Pinned = SettingFlags & { CLAWSENTRY_ENV_FILE?: string };

/** OpenClaw gives a plugin 15 s. */
const DEADLINE_MS = "10000";

/**
 * The file that `init` writes names the package's folder, and the Node that its SQLite addon was built for,
 * since the agent may run on another. A file from an earlier release names neither.
 */
function options(
  { CLAWSENTRY_ENV_FILE: envFile, ...pinned }: Pinned,
  runtime: Runtime = { folder: __dirname, node: "node" },
) {
  const config = readConfig({ ...pinned, A3S_GATEWAY_DEFAULT_DEADLINE_MS: DEADLINE_MS }, envFile);
  return hookOptions(config, { ...runtime, plugin: true });
}

export const opencode = (project: { directory?: string }, pinned: Pinned, runtime?: Runtime) =>
  opencodePlugin(project, options(pinned, runtime));

export const openclaw = (api: OpenClawApi, pinned: Pinned, runtime?: Runtime) =>
  registerOpenClaw(api, options(pinned, runtime));
