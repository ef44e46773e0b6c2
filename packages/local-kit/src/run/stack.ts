import { isIPv6 } from "node:net";
import { expandVariables } from "@clawsentry/common/config";
import { AgentConfig } from "../agent-config.js";
import type { Kit } from "../kit.js";
import { UsageError } from "../manifest/release.js";
import {
  type Domain,
  inherited,
  LOOPBACK,
  launchOf,
  type Plan,
  SECRET_VARIABLE,
  serverLaunch,
  urlOf,
} from "../plan.js";
import type { Service } from "./launch.js";
import { probe } from "./probe.js";
import { serverName } from "./services.js";

export interface StackOptions {
  /** The program that serves the agent. `--config FILE` is added. Without it, no agent is started. */
  agentCommand?: readonly string[];
  /** The address that Workbenches listen on. Any but loopback needs a token and allowed origins. */
  workbenchHost?: string;
}

const DEFAULT_API_PORT = 8900;

const pageAt = (host: string, port: number) => ({
  host,
  port,
  url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}`,
});

export function serverService(kit: Kit, domain: Domain, secret: string): Service {
  const launch = serverLaunch(domain, kit.env, secret);
  const env = { ...inherited(kit), ...launch.env };
  return { ...launch, env, name: serverName(domain), host: LOOPBACK, port: domain.port, url: urlOf(domain) };
}

function workbenchService(kit: Kit, domain: Domain, secret: string): Service[] {
  const { workbench, workbenchHost: host } = domain;
  if (!workbench) return [];
  const { tokenVariable, originsVariable } = workbench;
  const origins = kit.env[originsVariable]?.trim();
  const guarded = kit.env[tokenVariable]?.trim() && origins && !origins.includes("*");
  if (!guarded && ![LOOPBACK, "::1", "localhost"].includes(host)) {
    throw new UsageError(
      `A Workbench on ${host} needs a token in ${tokenVariable} and exact origins in ${originsVariable}.`,
    );
  }
  const launch = launchOf(domain, workbench);
  const env = { ...inherited(kit), ...launch.env, [SECRET_VARIABLE]: secret };
  return [{ ...launch, env, name: `${domain.name}-workbench`, ...pageAt(host, workbench.port) }];
}

function agentService({ env, home }: Kit, config: AgentConfig, command: readonly string[]): Service {
  const setting = (key: string) => expandVariables(config.get(["api", key]), env, ["api", key]);
  const port = Number(setting("port") ?? DEFAULT_API_PORT);
  if (!(port > 0))
    throw new Error(`${config.path}: api.port must be a fixed port, so that the kit can watch it.`);
  const page = pageAt(String(setting("host") || LOOPBACK), port);
  return { name: "agent", command: [...command, "--config", config.path], cwd: home, env, ...page };
}

/** What `start` launches, in order. A stdio server is not among them: each client starts its own. */
export function stackOf(kit: Kit, { installation, domains }: Plan, options: StackOptions): Service[] {
  const config = new AgentConfig(installation.config);
  const shared = domains
    .filter(({ transport }) => transport !== "stdio")
    .map((domain) => {
      const entry = config.server(domain.name, kit.env);
      const secret = entry.delegationSecret ?? entry.authContextSecret ?? "";
      const server = { ...serverService(kit, domain, secret), confirm: () => probe(entry) };
      return {
        server,
        workbench: workbenchService(
          kit,
          { ...domain, workbenchHost: options.workbenchHost ?? LOOPBACK },
          secret,
        ),
      };
    });
  return [
    ...shared.map(({ server }) => server),
    ...shared.flatMap(({ workbench }) => workbench),
    ...(options.agentCommand ? [agentService(kit, config, options.agentCommand)] : []),
  ];
}
