import { join } from "node:path";
import type { ApprovalSource } from "@clawsentry/channels";
import type { Config } from "../config/read.js";
import { expandPath } from "../paths.js";
import { UsageError } from "../settings/index.js";
import { warn } from "../terminal/process.js";

/** Gives the function that stops it. */
type StartRelaying = (supervisor: ApprovalSource) => Promise<() => Promise<void>>;

/** Reads the channels file, so that a mistake in it stops the gateway before anything has started. */
export async function chatApprovals({
  settings,
  paths,
  sources,
}: Config): Promise<StartRelaying | undefined> {
  if (!settings.CS_CHANNELS_FILE) return undefined;
  const file = expandPath(settings.CS_CHANNELS_FILE, paths.home);
  const [{ readConfig }, { channelsFileSchema }, { relayApprovals, startHub }] = await Promise.all([
    import("@clawsentry/agent/config"),
    import("@clawsentry/channels/config"),
    import("@clawsentry/channels"),
  ]);
  const variables = Object.assign({}, ...sources.map((source) => source.variables).toReversed());
  const { config, unsupported } = await readConfig(channelsFileSchema, file, variables).catch((error) => {
    throw new UsageError(error.message);
  });
  if (unsupported.length > 0) warn(`${file} has keys that do nothing here: ${unsupported.join(", ")}`);
  const enabled = Object.values(config.channels).filter((section) => section !== undefined);
  if (!enabled.some(({ operators }) => operators.length > 0)) {
    if (enabled.length === 0)
      throw new UsageError(`${file} enables no channel: set channels.<name>.enabled to true`);
    warn(`${file} names no operators, so nobody is asked. Write to the bot, and your id will be shown here`);
  }

  return async (supervisor) => {
    const hub = startHub({
      config: config.channels,
      stateDir: join(paths.stateDir, "channels"),
      onWarning: warn,
    });
    hub.onStatus(({ channel, state }) => state === "connected" && warn(`${channel}: connected`));
    const relay = await relayApprovals({ hub, supervisor }).catch(async (error) => {
      await hub.close();
      throw error;
    });
    return async () => {
      await relay.close();
      await hub.close();
    };
  };
}
