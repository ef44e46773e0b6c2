import { isLoopback } from "@clawsentry/common";
import type { StatePaths } from "../paths.js";
import { readOperatorToken, runningGateway, runningResident } from "../state.js";

export interface GatewayAddress {
  url: string;
  /** Set for the resident judge, which has no port. */
  socketPath?: string;
  token?: string;
  /** The one certificate to accept, for a gateway on this machine. */
  certFile?: string;
  /** Certificates to trust beside Node's own, as PEM text. */
  ca?: string;
}

export interface KnownGateway {
  paths: StatePaths;
  url?: string;
  operatorToken?: string;
  /** Reads reports when there is no operator's token. */
  agentToken?: string;
}

/** The named gateway, else the one running here. The stored token never leaves this machine. */
export async function locateGateway(known: KnownGateway): Promise<GatewayAddress | undefined> {
  const local = await runningGateway(known.paths);
  const url = known.url?.replace(/\/+$/, "") ?? local?.url;
  if (!url) return undefined;
  const here = url === local?.url || isLoopback(new URL(url).hostname);
  return {
    url,
    token: known.operatorToken ?? (here ? readOperatorToken(known.paths) : undefined) ?? known.agentToken,
    certFile: here && url.startsWith("https:") ? local?.certFile : undefined,
  };
}

/** The resident judge, if it keeps that database. It takes the stored token alone. */
export async function locateResident(
  paths: StatePaths,
  database: string,
): Promise<GatewayAddress | undefined> {
  const resident = await runningResident(paths);
  if (resident?.database !== database) return undefined;
  return { url: "http://localhost", socketPath: resident.socket, token: readOperatorToken(paths) };
}
