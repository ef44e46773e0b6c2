import { join } from "node:path";
import { targetVariables } from "@clawsentry/effects/targets";
import {
  type Adapter,
  type AskGateway,
  type AskJudge,
  diagnosticLog,
  type GatewayOptions,
  GRACE_MS,
  gatewayJudge,
  gatewayOr,
  type HookFacts,
  type HookOptions,
  hookPath,
  type Introduction,
  type Log,
  logged,
  overWire,
  startResident,
} from "@clawsentry/hooks";
import type { Config } from "../config/read.js";
import { expandPath } from "../paths.js";
import { installedAt, type Runtime } from "../resident/installation.js";
import { judgingVariables, residentEnvironment } from "../resident/variables.js";
import { withoutOtherGateway } from "../team/managed.js";
import { openOwnJudge } from "./own-judge.js";

export function diagnostics({ settings, paths }: Config): Log | undefined {
  const file = settings.CS_HARNESS_DIAG_LOG;
  return file ? diagnosticLog(expandPath(file, paths.home)) : undefined;
}

export function introductionOf(config: Config, { folder }: Runtime): Introduction {
  const { paths, envFile } = config;
  return { installedAt: installedAt(folder), home: paths.home, envFile, variables: judgingVariables(config) };
}

/** The gateway at `CS_GATEWAY_URL`, or else whatever listens on the socket. */
export function openGateway(config: Config, options: Partial<GatewayOptions>): AskGateway {
  const { settings, paths } = config;
  const ask = gatewayJudge({
    url: settings.CS_GATEWAY_URL,
    token: settings.CS_AUTH_TOKEN,
    socket: paths.socket,
    deadlineMs: settings.A3S_GATEWAY_DEFAULT_DEADLINE_MS,
    retries: settings.A3S_GATEWAY_MAX_RPC_RETRIES,
    backoffMs: settings.A3S_GATEWAY_RETRY_BACKOFF_MS,
    ...options,
  });
  return logged(diagnostics(config), "gateway", ask);
}

function startJudge(config: Config, { node, folder }: Runtime): Promise<void> {
  return startResident({
    socket: config.paths.socket,
    argv: [node, join(folder, "clawsentry-judge.mjs")],
    env: residentEnvironment(config),
    logFile: config.paths.judgeLog,
  });
}

function hookFactsOf({ environment, paths, settings }: Config, adapter: Adapter | undefined): HookFacts {
  return {
    home: paths.home,
    cwd: environment.PWD,
    env: targetVariables(environment),
    projectDir: environment.CLAUDE_PROJECT_DIR,
    underCodex: environment.PATH?.includes("codex-arg0"),
    entrypoint: environment.CLAUDE_CODE_ENTRYPOINT,
    ci: environment.CI === "true" || environment.GITHUB_ACTIONS === "true",
    unattended: settings.CS_UNATTENDED === "off" ? undefined : settings.CS_UNATTENDED,
    showsPrompts: adapter?.ask?.showsPrompts?.(),
  };
}

/**
 * For a coding agent, the proxy and the local agent: the gateway or the resident judge, which is started if
 * neither runs, or else the same supervisor in this process.
 */
export function hookOptions(
  given: Config,
  runtime: Runtime,
  hook?: { adapter: Adapter; launch?: string },
): HookOptions & { close(): Promise<void> } {
  const config = withoutOtherGateway(given);
  const { settings, origins, envFile } = config;
  const deadlineMs = settings.A3S_GATEWAY_DEFAULT_DEADLINE_MS;
  const around = hookFactsOf(config, hook?.adapter);
  const introduction = introductionOf(config, runtime);
  // Only this client writes the diagnostic log, or asks a gateway by its URL.
  if (hook && !settings.CS_HARNESS_DIAG_LOG && !settings.CS_GATEWAY_URL) {
    // The shortcut knows of no deadline but its flag's.
    const launch = (origins.A3S_GATEWAY_DEFAULT_DEADLINE_MS ?? "flag") === "flag" ? hook.launch : undefined;
    const path = hookPath(hook.adapter.name, envFile);
    introduction.hook = { path, around, launch, startedAt: performance.timeOrigin };
  }

  const own = openOwnJudge(config, runtime, deadlineMs);
  const onSocket = overWire(openGateway(config, { url: undefined, introduction }));
  const onSocketOrOwn = gatewayOr(onSocket, logged(diagnostics(config), "local", own.judge));
  const mayStay = settings.CS_RESIDENT && process.platform !== "win32";
  const started: AskJudge = (event, asking) =>
    startJudge(config, runtime).then(() => onSocketOrOwn(event, asking));
  const here = mayStay ? gatewayOr(onSocket, started) : onSocketOrOwn;

  const named = settings.CS_GATEWAY_URL ? overWire(openGateway(config, {})) : undefined;
  const first = named ? gatewayOr(named, here) : here;
  const second = named ? here : own.judge;
  return {
    judge:
      settings.CS_FALLBACK === "local"
        ? (event, asking) => first(event, asking).catch(() => second(event, asking))
        : first,
    // A short deadline is meant for the gateway, and must not starve the judge's start.
    timeoutMs: Math.max(deadlineMs, 5000) + 5 * GRACE_MS,
    around,
    close: own.close,
  };
}
