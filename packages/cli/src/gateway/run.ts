import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { reserveSocket } from "@clawsentry/hooks";
import type { Model } from "@clawsentry/models";
import { startServer } from "@clawsentry/server";
import type { Config } from "../config/read.js";
import { unsupportedSettings } from "../config/unsupported.js";
import { reviewingModel } from "../guard/review.js";
import { openSupervision, type Supervision } from "../guard/supervision.js";
import { expandPath } from "../paths.js";
import { localAgents } from "../resident/local-agents.js";
import { UsageError } from "../settings/index.js";
import { announceGateway, ensureOperatorToken, prepareStateDir, stopResident } from "../state.js";
import { isMemberElsewhere } from "../team/managed.js";
import { warn } from "../terminal/process.js";
import { chatApprovals } from "./chat-approvals.js";

export interface RunningGateway {
  url: string;
  socket?: string;
  certFile?: string;
  operatorToken: string;
  close(): Promise<void>;
}

function tlsOf({ settings, paths }: Config) {
  if (!settings.AHP_SSL_CERTFILE && !settings.AHP_SSL_KEYFILE) return undefined;
  const read = (name: "AHP_SSL_CERTFILE" | "AHP_SSL_KEYFILE", flag: string) => {
    const file = settings[name];
    const setting = `${flag} or ${name}`;
    if (!file) throw new UsageError(`TLS needs both the certificate and its key: give ${setting}`);
    const path = expandPath(file, paths.home);
    try {
      return { path, pem: readFileSync(path) };
    } catch (error) {
      throw new UsageError(
        `Cannot read ${path} (${(error as NodeJS.ErrnoException).code}). Check ${setting}`,
      );
    }
  };
  return { cert: read("AHP_SSL_CERTFILE", "--ssl-certfile"), key: read("AHP_SSL_KEYFILE", "--ssl-keyfile") };
}

/** Stops the resident judge. Hooks wait, and start no other, until the function that it gives is called. */
async function takeOverSocket({ paths }: Config): Promise<() => void> {
  let release: (() => void) | undefined;
  try {
    for (release = reserveSocket(paths.socket); !release; release = reserveSocket(paths.socket))
      await delay(15);
  } catch {
    // No judge can be at a path that cannot be written, and listening will say what is wrong with it.
    return () => {};
  }
  await stopResident(paths);
  return release;
}

function metricsAccess({ CS_METRICS_ENABLED, CS_METRICS_AUTH }: Config["settings"]) {
  if (!CS_METRICS_ENABLED) return "off";
  return CS_METRICS_AUTH === undefined ? undefined : CS_METRICS_AUTH ? "token" : "open";
}

/** Starts a gateway in this process. */
export async function startGateway(
  config: Config,
  { noAuth, version, model: ownModel }: { noAuth?: boolean; version?: string; model?: Model } = {},
): Promise<RunningGateway> {
  const { settings, paths } = config;
  // A log that nobody reads any more is no reason to stop guarding.
  process.stderr.on("error", () => {});
  const unsupported = unsupportedSettings(config);
  if (unsupported) warn(unsupported);
  const tls = tlsOf(config);
  const model = ownModel ?? (await reviewingModel(settings));
  const startRelaying = await chatApprovals(config);
  prepareStateDir(paths);
  const operatorToken = settings.CS_OPERATOR_TOKEN ?? ensureOperatorToken(paths);
  const socket = process.platform === "win32" ? undefined : paths.socket;
  let supervision: Supervision | undefined;
  let stopRelaying: (() => Promise<void>) | undefined;
  const retentionSeconds = settings.AHP_TRAJECTORY_RETENTION_SECONDS;
  const releaseSocket = socket ? await takeOverSocket(config) : undefined;
  const server = await startServer({
    async services(port) {
      supervision = await openSupervision(config, { port, pid: process.pid, retentionSeconds, model });
      stopRelaying = await startRelaying?.(supervision.supervisor);
      return {
        ...supervision,
        ui: async (request) => (await import("@clawsentry/dashboard")).serveDashboard(request),
        agent: async (request) => (await import("./chat-link.js")).askAgent(paths, request),
      };
    },
    host: settings.CS_HTTP_HOST,
    port: settings.CS_HTTP_PORT,
    socketPath: socket,
    localAgents: (own) =>
      localAgents(own, async (agent) => (isMemberElsewhere(config, agent) ? undefined : own)),
    tls: tls && { cert: tls.cert.pem, key: tls.key.pem },
    agentToken: settings.CS_AUTH_TOKEN,
    operatorToken,
    noAuth,
    remoteOnly: settings.CS_DATABASE_URL !== undefined,
    allowedHosts: settings.CS_ALLOWED_HOSTS,
    metrics: metricsAccess(settings),
    maxConnections: settings.CS_MAX_CONNECTIONS,
    drainDelayMs: settings.CS_DRAIN_DELAY_S * 1000,
    home: paths.home,
    cwd: process.cwd(),
    version,
    onWarning: warn,
  })
    .catch(async (error) => {
      await stopRelaying?.();
      await supervision?.close();
      throw error;
    })
    .finally(releaseSocket);
  const address = { url: server.url, socket, certFile: tls?.cert.path };
  const withdraw = announceGateway(paths, address);
  return {
    ...address,
    operatorToken,
    async close() {
      await stopRelaying?.();
      await server.close();
      await supervision?.close();
      withdraw();
    },
  };
}
