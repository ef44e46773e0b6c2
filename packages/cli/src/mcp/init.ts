import { existsSync } from "node:fs";
import {
  applyChange,
  type Launch,
  type Machine,
  MCP_CLIENTS,
  type McpClient,
  planProxies,
} from "@clawsentry/hooks/setup";
import type { InitOptions } from "../init.js";
import { visible } from "../terminal/index.js";

/** Puts the proxy in front of a client's MCP servers, or takes it away, and says what was done. */
export function initMcpClient(
  client: McpClient,
  machine: Machine,
  launch: Launch,
  { uninstall, dryRun }: InitOptions,
) {
  const path = client.serversFile(machine);
  const change = planProxies(path, uninstall ? undefined : launch);
  const names = visible(change.servers.join(", "));
  for (const name of change.leftAlone) {
    console.log(
      `${client.title}: ${visible(name)} is not guarded, as it signs in with its own OAuth client. See --client-id in: clawsentry mcp --help`,
    );
  }
  if (!names && change.leftAlone.length > 0) return;
  if (!names)
    return console.log(`${client.title}: no ${uninstall ? "" : "un"}guarded MCP server is in ${path}`);
  if (dryRun) return console.log(`${client.title}: would change ${names} in ${path}`);
  const backup = applyChange(change);
  console.log(
    `${client.title}: ${uninstall ? "took the proxy away from" : "put the proxy in front of"} ${names} in ${path}`,
  );
  console.log(`  Backup: ${backup}`);
  if (!uninstall)
    console.log("  Run this again when you add a server. Extensions and connectors are not guarded.");
}

export const presentMcpClients = (machine: Machine) =>
  MCP_CLIENTS.filter((client) => existsSync(client.serversFile(machine)));

/** It changes how the user's servers start, so it is offered and not done unasked. */
export const offerFor = ({ title, name }: McpClient) =>
  `${title} has no hooks, but ClawSentry can stand in front of its MCP servers. Run: clawsentry init ${name}`;
