import { existsSync, realpathSync } from "node:fs";
import type { Introduction } from "@clawsentry/hooks";
import type { Config } from "../config/read.js";
import { expandPath, type StatePaths, statePaths } from "../paths.js";

const MACHINE_POLICIES = ["/etc/clawsentry/policy.yaml", "/etc/clawsentry/policy.yml"];

/** The paths of the state directory that holds this user's membership: its own, or else the one that has joined. */
export function teamPathsOf(paths: StatePaths): StatePaths {
  if (!existsSync(paths.teamLink) || existsSync(paths.membership)) return paths;
  return statePaths({ CS_STATE_DIR: realpathSync(paths.teamLink) }, paths.home);
}

export const isMember = ({ paths }: Config) => existsSync(teamPathsOf(paths).membership);

/** The file that this gateway hands out. A state directory that has joined a team is no team's gateway. */
export function handedOutFile(config: Config): string | undefined {
  const file = config.settings.CS_TEAM_POLICY;
  return file && !existsSync(config.paths.membership) ? expandPath(file, config.paths.home) : undefined;
}

export const managedFilesOf = (config: Config) =>
  MACHINE_POLICIES.concat(handedOutFile(config) ?? [], teamPathsOf(config.paths).teamPolicy);

/** Then calls are judged here, since another gateway could have any policy. */
export const mustJudgeHere = (config: Config) =>
  isMember(config) || MACHINE_POLICIES.some((file) => existsSync(file));

export const withoutOtherGateway = (config: Config): Config =>
  config.settings.CS_GATEWAY_URL && mustJudgeHere(config)
    ? { ...config, settings: { ...config.settings, CS_GATEWAY_URL: undefined } }
    : config;

/** A member's queue is in its own state directory, so a gateway with another cannot judge for it. */
export function isMemberElsewhere({ paths }: Config, { variables, home }: Introduction): boolean {
  const own = statePaths(variables, home);
  return (
    own.stateDir !== paths.stateDir &&
    existsSync(teamPathsOf(own).membership) &&
    !(existsSync(own.stateDir) && realpathSync(own.stateDir) === realpathSync(paths.stateDir))
  );
}
