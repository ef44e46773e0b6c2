import { type Config, readConfig, type SettingFlags } from "@clawsentry/cli/src/config/read";
import { hookOptions } from "@clawsentry/cli/src/hook/judges";
import { refuseProjectSettings } from "@clawsentry/cli/src/hook/steering";
import type { Runtime } from "@clawsentry/cli/src/resident/installation";
import { type OpenClawApi, opencodePlugin, registerOpenClaw } from "@clawsentry/hooks";
import { thisProcess } from "./process.js";

type Pinned = SettingFlags & { CLAWSENTRY_ENV_FILE?: string };

/** OpenClaw gives a plugin 15 s. */
const DEADLINE_MS = "10000";

const configOf = ({ CLAWSENTRY_ENV_FILE: envFile, ...pinned }: Pinned) =>
  readConfig({ ...pinned, A3S_GATEWAY_DEFAULT_DEADLINE_MS: DEADLINE_MS }, envFile, thisProcess());

/**
 * The file that `init` writes names the package's folder, and the Node that its SQLite addon was built for,
 * since the agent may run on another. A file from an earlier release names neither.
 */
const options = (config: Config, runtime: Runtime = { folder: __dirname, node: "node" }) =>
  hookOptions(config, { ...runtime, plugin: true });

export const opencode = (project: { directory?: string }, pinned: Pinned, runtime?: Runtime) =>
  opencodePlugin(project, options(configOf(pinned), runtime));

export function openclaw(api: OpenClawApi, pinned: Pinned, runtime?: Runtime): void {
  const config = configOf(pinned);
  refuseProjectSettings(config);
  registerOpenClaw(api, options(config, runtime));
}
