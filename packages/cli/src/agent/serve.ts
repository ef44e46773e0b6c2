import { once } from "node:events";
import type { Setup } from "@clawsentry/local-agent";
import type { RunningGateway } from "../gateway/run.js";
import { UsageError } from "../index.js";
import { findGateway } from "../operator/connect.js";
import type { App, Define } from "../program/app.js";
import { announceAgent } from "../state.js";
import { labelled } from "../terminal/index.js";
import { lookOf, stopSignal, warn } from "../terminal/process.js";
import { addPlaceFlags, openAgent, type PlaceFlags, setupOf } from "./open.js";

interface Flags extends PlaceFlags {
  host?: string;
  port?: string;
  gateway: boolean;
}

/** At the config's `gateway` address, unless the guard's own settings name one. */
async function ownGateway(app: App, { config: { gateway } }: Setup): Promise<RunningGateway> {
  const { startGateway } = await import("../gateway/run.js");
  const { origins, settings } = app.config();
  // Older configs say 0.0.0.0 for a port that only gave a health check. A gateway there needs a token.
  const host = origins.CS_HTTP_HOST || !settings.CS_AUTH_TOKEN ? undefined : gateway.host;
  const start = (port?: string) =>
    startGateway(app.config({ CS_HTTP_HOST: host, CS_HTTP_PORT: port }), { version: app.version });
  if (origins.CS_HTTP_PORT) return start();
  return start(`${gateway.port}`).catch(async (error: Error) => {
    const elsewhere = await start("0");
    warn(`gateway.port could not be used, so the gateway took a free one: ${error.message}`);
    return elsewhere;
  });
}

export const define: Define = (command, app) => {
  addPlaceFlags(command)
    .option("--host <address>", "in place of api.host")
    .option("-p, --port <number>", "in place of api.port; 0 picks a free one")
    .option("--no-gateway", "start no gateway, and so no dashboard, when none is running")
    .action(async () => {
      const stop = stopSignal();
      const stopped = once(stop, "abort");
      const flags: Flags = command.optsWithGlobals();
      const config = app.config();
      const setup = await setupOf(config, flags);
      const { api } = setup.config;
      const { host = api.host, port = `${api.port}` } = flags;
      if (!/^\d+$/.test(port) || Number(port) > 65_535)
        throw new UsageError("--port must be from 0 to 65535");
      Object.assign(api, { host, port: Number(port) });

      const agent = await openAgent(config, setup);
      const running = await findGateway(config);
      const own = running || !flags.gateway ? undefined : await ownGateway(app, setup);
      try {
        const { serve } = await import("@clawsentry/local-agent/serve");
        const serving = await serve(agent, { onUnheard: warn });
        const withdraw = announceAgent(config.paths, {
          url: serving.url,
          token: serving.chatToken,
          workspace: setup.workspace,
        });
        const gateway = own ? { url: own.url, token: own.operatorToken } : running;
        // A log file must not hold the operator's token.
        const token = process.stdout.isTTY && gateway?.token;
        const signIn = token
          ? `#token=${encodeURIComponent(token)}`
          : " (`clawsentry token` prints its token)";
        const rows = labelled(lookOf(config), [
          ["API", `${serving.url}/v1`],
          ["Chat page", gateway && `${gateway.url}/ui/chat${signIn}`],
          ["Model", agent.model.id],
          ["Workspace", setup.workspace],
        ]);
        console.log([`The local agent is listening on ${serving.url}`, ...rows].join("\n"));
        void serving.channels.then((channels) => {
          for (const { channel, state } of channels) console.log(`Channel ${channel}: ${state}`);
        });
        await stopped;
        withdraw();
        await serving.close();
      } finally {
        await own?.close();
      }
      process.stdout.write("", () => process.exit(0));
    });
};
