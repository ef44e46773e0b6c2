import { userInfo } from "node:os";
import type { Command } from "commander";
import { type Config, databaseOf } from "../config/read.js";
import type { App } from "../program/app.js";
import {
  gatewayClient,
  locateGateway,
  locateResident,
  type OperatorClient,
  supervisorClient,
} from "./index.js";

export interface OperatorFlags {
  gatewayUrl?: string;
  token?: string;
}

/** The flags of every command that talks to a gateway. */
export function addOperatorFlags(command: Command): Command {
  return command
    .option("--gateway-url <url>", "the gateway to ask (default: the one running here)")
    .option("--token <token>", "its token (default: CS_OPERATOR_TOKEN, else the stored one)");
}

export const operatorConfig = (app: App, { gatewayUrl, token }: OperatorFlags) =>
  app.config({ CS_GATEWAY_URL: gatewayUrl, CS_OPERATOR_TOKEN: token });

export const findGateway = ({ settings, paths }: Config) =>
  locateGateway({
    paths,
    url: settings.CS_GATEWAY_URL,
    operatorToken: settings.CS_OPERATOR_TOKEN,
    agentToken: settings.CS_AUTH_TOKEN,
  });

/** The gateway, or else the resident judge. */
export const findJudge = async (config: Config) =>
  (await findGateway(config)) ?? locateResident(config.paths, databaseOf(config));

/** Who the audit says answered. */
export function operatorName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return "operator";
  }
}

/** Reaches approvals through the gateway or the resident judge, or in the database when neither is running. */
export async function asOperator<Result>(
  config: Config,
  work: (operator: OperatorClient) => Promise<Result>,
): Promise<Result> {
  const address = await findJudge(config);
  if (address) return work(gatewayClient(address));
  const supervision = await (await import("../guard/supervision.js")).openSupervision(config);
  try {
    return await work(supervisorClient(supervision.supervisor));
  } finally {
    await supervision.close();
  }
}
