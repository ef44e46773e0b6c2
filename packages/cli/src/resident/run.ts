import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Introduction } from "@clawsentry/hooks";
import { type SyncHandler, startSocketServer, syncHandlerOf } from "@clawsentry/server";
import { builtFile } from "../built-file.js";
import { type Config, databaseOf, readConfig } from "../config/read.js";
import { reviewingModel } from "../guard/review.js";
import { openSupervision } from "../guard/supervision.js";
import { announceResident, ensureOperatorToken } from "../state.js";
import { warn } from "../terminal/process.js";
import { installedAt } from "./installation.js";
import { localAgents } from "./local-agents.js";
import { judgingVariables } from "./variables.js";

const CHECK_EVERY_MS = 1000;
/** Different sets of settings that are kept ready at once. */
const MAX_SETTINGS = 32;

const keyOf = ({ home, envFile, variables }: Omit<Introduction, "installedAt">) =>
  JSON.stringify([home, envFile, variables]);

/** The gateway on its socket alone. It resolves once it has left. */
export async function runResident(
  config: Config,
  { version, signal }: { version: string; signal: AbortSignal },
) {
  const { settings, origins, paths } = config;
  const folder = builtFile(".");
  const installed = installedAt(folder);
  const leave = new AbortController();
  const leaving = once(AbortSignal.any([leave.signal, signal]), "abort");
  // A gateway may have been told to keep records for longer, so they are deleted only by an explicit setting.
  const retentionSeconds = origins.AHP_TRAJECTORY_RETENTION_SECONDS
    ? settings.AHP_TRAJECTORY_RETENTION_SECONDS
    : 0;
  const supervision = await openSupervision(config, { retentionSeconds, pid: process.pid });
  const ownKey = keyOf({ home: paths.home, variables: judgingVariables(config) });
  const handlers = new Map<string, Promise<SyncHandler | undefined>>();

  async function openHandler({ home, envFile, variables }: Introduction): Promise<SyncHandler | undefined> {
    const agent = { ...readConfig({}, undefined, { environment: variables, home }), envFile };
    const sharesState = agent.paths.stateDir === paths.stateDir && databaseOf(agent) === databaseOf(config);
    if (!sharesState || agent.settings.CS_DATABASE_URL !== settings.CS_DATABASE_URL) return undefined;
    return syncHandlerOf(await supervision.under(agent, await reviewingModel(agent.settings)), home);
  }

  async function handlerFor(agent: Introduction, own: SyncHandler): Promise<SyncHandler | undefined> {
    if (agent.installedAt > installed || installedAt(folder) !== installed) {
      // Before the reply, so that the client finds the socket free for the new version.
      void server.close();
      leave.abort();
      return undefined;
    }
    const key = keyOf(agent);
    if (key === ownKey) return own;
    if (!handlers.has(key)) {
      if (handlers.size >= MAX_SETTINGS) handlers.clear();
      const opening = openHandler(agent);
      handlers.set(key, opening);
      opening.catch(() => handlers.delete(key));
    }
    return handlers.get(key);
  }

  const server = await startSocketServer({
    services: supervision,
    socketPath: paths.socket,
    localAgents: (own) => localAgents(own, (agent) => handlerFor(agent, own)),
    operatorToken: ensureOperatorToken(paths),
    home: paths.home,
    version,
    onWarning: warn,
  });
  const withdraw = announceResident(paths, databaseOf(config));
  const timer = setInterval(() => {
    const isIdle = server.idleMs() > settings.CS_RESIDENT_IDLE_S * 1000;
    if (isIdle || !server.isReachable() || !existsSync(paths.operatorToken)) leave.abort();
  }, CHECK_EVERY_MS);

  await leaving;
  clearInterval(timer);
  await server.close();
  await supervision.close();
  withdraw();
}
