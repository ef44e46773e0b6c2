import { isAbsolute, join } from "node:path";
import { createPolicySource, type PolicySource } from "@clawsentry/policy";
import type { Config } from "../settings/read.js";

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

export function policySource(config: Config, recheckMs?: number): PolicySource {
  return createPolicySource({
    recheckMs,
    configDir: configDir(config),
    stateDir: config.paths.stateDir,
    home: config.paths.home,
    parse(text) {
      const { parsePolicy }: typeof import("./parser.js") = require(["./", PARSER, ".cjs"].join(""));
      return parsePolicy(text);
    },
  });
}
