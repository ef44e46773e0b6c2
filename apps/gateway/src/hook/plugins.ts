import { type OpenClawApi, opencodePlugin, registerOpenClaw } from "@clawsentry/hooks";
import { readConfig, type SettingFlags } from "../settings/read.js";
import { hookOptions } from "./judges.js";

type Pinned = SettingFlags & { CLAWSENTRY_ENV_FILE?: string };

/** OpenClaw gives a plugin 15 s. */
const DEADLINE_MS = "10000";

function options({ CLAWSENTRY_ENV_FILE: envFile, ...pinned }: Pinned) {
  const config = readConfig({ ...pinned, A3S_GATEWAY_DEFAULT_DEADLINE_MS: DEADLINE_MS }, envFile);
  const node = process.versions.bun ? "node" : process.execPath;
  return hookOptions(config, { folder: __dirname, node, plugin: true });
}

export const opencode = (project: { directory?: string }, pinned: Pinned) =>
  opencodePlugin(project, options(pinned));

export const openclaw = (api: OpenClawApi, pinned: Pinned) => registerOpenClaw(api, options(pinned));
