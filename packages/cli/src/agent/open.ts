import {
  DEFAULT_CONFIG,
  type LocalAgent,
  loadSetup,
  openLocalAgent,
  type Setup,
} from "@clawsentry/local-agent";
import type { Command } from "commander";
import type { Config } from "../config/read.js";
import { expandPath } from "../paths.js";
import { warn } from "../terminal/process.js";
import { oversightOf } from "./oversight.js";

export interface PlaceFlags {
  config?: string;
  workspace?: string;
}

/** The flags of every agent command. Read them with `optsWithGlobals`, as they may come before its name. */
export const addPlaceFlags = (command: Command) =>
  command
    .option("-c, --config <file>", `the agent's config.json (default: ${DEFAULT_CONFIG})`)
    .option("-w, --workspace <folder>", "in place of agents.defaults.workspace");

export function whereabouts({ paths, settings, environment, sources, envFile }: Config, flags: PlaceFlags) {
  const { home, stateDir } = paths;
  return {
    configFile: expandPath(flags.config ?? DEFAULT_CONFIG, home),
    workspace: flags.workspace && expandPath(flags.workspace, home),
    env: { ...sources.find(({ name }) => name === envFile)?.variables, ...environment },
    kitHome: expandPath(settings.SAGASMITH_LOCAL_HOME, home),
    home,
    stateDir,
  };
}

export const setupOf = (config: Config, flags: PlaceFlags) => loadSetup(whereabouts(config, flags));

export const openAgent = (config: Config, setup: Setup): Promise<LocalAgent> =>
  openLocalAgent({ setup, oversight: oversightOf(config), onWarning: warn });
