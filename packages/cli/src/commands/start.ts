import { once } from "node:events";
import { existsSync } from "node:fs";
import { isLoopback } from "@clawsentry/common";
import { newToken } from "@clawsentry/common/crypto";
import type { Settings } from "../config/index.js";
import { addServerFlags, type ServerFlags, serverSettings } from "../gateway/flags.js";
import { type RunningGateway, startGateway } from "../gateway/run.js";
import { openBrowser } from "../index.js";
import { operatorName } from "../operator/connect.js";
import type { Define } from "../program/app.js";
import { labelled } from "../terminal/index.js";
import { lookOf, stopOnSignal, unblockingOutput, warn } from "../terminal/process.js";
import { watch } from "../watch/index.js";

const LOCAL_ENV_FILE = ".clawsentry.env.local";

interface Flags extends ServerFlags {
  framework?: string;
  frameworks?: string;
  watch: boolean;
  interactive?: boolean;
  openBrowser?: boolean;
  color: boolean;
}

function howToConnect(settings: Settings, { url }: RunningGateway): [string, string[]][] {
  const frameworks = new Set([settings.CS_FRAMEWORK ?? [], settings.CS_ENABLED_FRAMEWORKS ?? []].flat());
  const query = settings.CS_AUTH_TOKEN ? "?token=<CS_AUTH_TOKEN>" : "";
  const a3s = [
    'StdioTransport(program="clawsentry-harness", args=[])',
    `or HttpTransport("${url}/ahp/a3s${query}")`,
  ];
  if (frameworks.size === 0) {
    return [
      ["a3s-code", a3s],
      ["Other agents", ["clawsentry init"]],
    ];
  }
  return [...frameworks].map((name) => [name, name === "a3s-code" ? a3s : [`clawsentry init ${name}`]]);
}

export const define: Define = (command, app) => {
  command
    .option("--framework <name>", "the agent to show how to connect, such as a3s-code")
    .option("--frameworks <names>", "several of them, with commas between")
    .option("-i, --interactive", "answer approvals here, from the keyboard")
    .option("--no-watch", "show no events")
    .option("--open-browser", "open the dashboard")
    .option("--no-color", "print no colours");
  addServerFlags(command).action(async (flags: Flags) => {
    const stop = stopOnSignal();
    const stopped = once(stop.signal, "abort");
    const chosen = { CS_FRAMEWORK: flags.framework, CS_ENABLED_FRAMEWORKS: flags.frameworks };
    const config = app.config({ ...serverSettings(flags), ...chosen });
    const { settings } = config;
    if (!config.envFile && existsSync(LOCAL_ENV_FILE)) {
      warn(`${LOCAL_ENV_FILE} is here but was not loaded. To load it, add --env-file ${LOCAL_ENV_FILE}`);
    }
    const oneRunToken = settings.CS_AUTH_TOKEN || isLoopback(settings.CS_HTTP_HOST) ? undefined : newToken();
    settings.CS_AUTH_TOKEN ??= oneRunToken;

    const gateway = await startGateway(config, { noAuth: !flags.auth, version: app.version });
    const dashboard = `${gateway.url}/ui?token=${encodeURIComponent(gateway.operatorToken)}`;
    const look = lookOf(config, flags.color);
    const details = labelled(look, [
      ["Dashboard", dashboard],
      ["CS_AUTH_TOKEN", oneRunToken && `${oneRunToken} (for this run only)`],
      ["Socket", gateway.socket],
      ["Database", settings.CS_DATABASE_URL ? "PostgreSQL" : config.paths.database],
      ...howToConnect(settings, gateway),
    ]);
    console.log([`ClawSentry is listening on ${gateway.url}`, ...details, ""].join("\n"));
    if (flags.openBrowser) openBrowser(dashboard, warn);

    try {
      if (!flags.watch) return void (await stopped);
      const output = unblockingOutput();
      await watch({
        locate: async () => ({ url: gateway.url, token: gateway.operatorToken, certFile: gateway.certFile }),
        output,
        look,
        signal: stop.signal,
        onStatus: (message) => output.write(`${look.paint("dim", message)}\n`),
        replay: 0,
        emoji: true,
        interactive: flags.interactive
          ? { input: process.stdin, by: operatorName(), onQuit: () => stop.abort() }
          : undefined,
      });
    } finally {
      await gateway.close();
    }
  });
};
