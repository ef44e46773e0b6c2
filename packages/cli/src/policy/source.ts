import { isAbsolute, join } from "node:path";
import { createPolicySource, type PolicySource, type PolicySourceOptions } from "@clawsentry/policy";
import type { Config } from "../config/read.js";
import { managedFilesOf } from "../team/managed.js";

/** A bundle of its own, so that a process loads the YAML parser only when a policy file has changed. */
const PARSER = "policy-parser";

function defaultConfigDir({ paths }: Config): string {
  return join(paths.home, ".config/clawsentry");
}

export function configDir(config: Config): string {
  const xdg = config.environment.XDG_CONFIG_HOME;
  return xdg && isAbsolute(xdg) ? join(xdg, "clawsentry") : defaultConfigDir(config);
}

/** The engine knows the usual folder, and must be told of any other in order to guard it. */
export function movedConfigDir(config: Config): string[] {
  return [configDir(config)].filter((folder) => folder !== defaultConfigDir(config));
}

export const parsePolicy: PolicySourceOptions["parse"] = (text) => {
  const parser: Pick<typeof import("@clawsentry/policy/parse"), "parsePolicy"> = require(
    ["./", PARSER, ".cjs"].join(""),
  );
  return parser.parsePolicy(text);
};

export type PolicyUse = Pick<PolicySourceOptions, "recheckMs" | "holds">;

export function policySource(config: Config, use: PolicyUse = {}): PolicySource {
  const { stateDir, home } = config.paths;
  const managedFiles = () => managedFilesOf(config);
  return createPolicySource({
    ...use,
    configDir: configDir(config),
    stateDir,
    home,
    managedFiles,
    parse: parsePolicy,
  });
}
