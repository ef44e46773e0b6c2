import { existsSync, realpathSync } from "node:fs";
import type { Introduction } from "@clawsentry/hooks";
import type { Config } from "../config/read.js";
import { expandPath, statePaths } from "../paths.js";

const MACHINE_POLICIES = ["/etc/clawsentry/policy.yaml", "/etc/clawsentry/policy.yml"];

export const isMember = ({ paths }: Config) => existsSync(paths.membership);

/** The file that this gateway hands out. A member is no team's gateway, whatever its variables say. */
export function handedOutFile(config: Config): string | undefined {
  const file = config.settings.CS_TEAM_POLICY;
  return file && !isMember(config) ? expandPath(file, config.paths.home) : undefined;
}

export const managedFilesOf = (config: Config) => [
  ...MACHINE_POLICIES,
  handedOutFile(config) ?? config.paths.teamPolicy,
];

/** Then calls are judged here, since another gateway could have any policy. */
export const mustJudgeHere = (config: Config) =>
  isMember(config) || MACHINE_POLICIES.some((file) => existsSync(file));

export const withoutOtherGateway = (config: Config): Config =>
  config.settings.CS_GATEWAY_URL && mustJudgeHere(config)
    ? { ...config, settings: { ...config.settings, CS_GATEWAY_URL: undefined } }
    : config;

/** A member's policy and queue are in its own state directory, so a gateway with another cannot judge for it. */
export function isMemberElsewhere({ paths }: Config, { variables, home }: Introduction): boolean {
  const own = statePaths(variables, home);
  return (
    own.stateDir !== paths.stateDir &&
    existsSync(own.membership) &&
    realpathSync(own.stateDir) !== realpathSync(paths.stateDir)
  );
}
