import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { type Checkup, findProgram, type Launch, steadyNode } from "@clawsentry/hooks/setup";
import { builtFile } from "../built-file.js";
import { type Config, readConfig } from "../config/read.js";
import { mustJudgeHere } from "../team/managed.js";

function directOf(config: Config): Launch["direct"] {
  const { settings, paths, environment } = config;
  if (settings.CS_GATEWAY_URL && !mustJudgeHere(config)) return undefined;
  // A project's packages may bring programs of any name.
  const folders = (environment.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.includes("node_modules"));
  const machine = { home: paths.home, environment: { PATH: folders.join(delimiter) } };
  const curl = findProgram("curl", machine);
  const cat = findProgram("cat", {
    ...machine,
    environment: { PATH: `/bin${delimiter}${machine.environment.PATH}` },
  });
  return curl && cat ? { curl, cat, socket: paths.socket } : undefined;
}

/** How an agent's settings, or a service, should start this installation. No secret is pinned. */
export function launchOf(config: Config): Launch {
  const { settings, paths, origins, envFile } = config;
  const places = {
    CS_STATE_DIR: paths.stateDir,
    CS_UDS_PATH: paths.socket,
    CS_TRAJECTORY_DB_PATH: paths.database,
    CS_GATEWAY_URL: settings.CS_GATEWAY_URL ?? "",
  };
  // The state directory is always named, so that every agent finds the same judge.
  const pinned = Object.entries(places).filter(
    ([name]) => name === "CS_STATE_DIR" || (origins[name] && origins[name] !== envFile),
  );
  return {
    node: steadyNode(config.environment.PATH),
    script: builtFile("clawsentry-harness.cjs"),
    plugins: builtFile("hook-plugins.cjs"),
    variables: { ...(envFile && { CLAWSENTRY_ENV_FILE: envFile }), ...Object.fromEntries(pinned) },
    online: "CS_GATEWAY_URL" in origins || "CS_LLM_PROVIDER" in origins,
    direct: directOf(config),
  };
}

/** As `launchOf`, with the settings of an entry that is installed, where none is given anew. */
export function launchKeeping(config: Config, pinned: Record<string, string>): Launch {
  const { environment, paths, envFile = pinned.CLAWSENTRY_ENV_FILE, origins } = config;
  const kept = Object.fromEntries(Object.entries(pinned).filter(([name]) => !origins[name]));
  // An env file that is gone stays named, so that the hook denies and `doctor` says why.
  const readable = envFile && existsSync(envFile) ? envFile : undefined;
  const launch = launchOf(
    readConfig({}, readable, {
      environment: { ...environment, ...kept, CLAWSENTRY_ENV_FILE: readable },
      home: paths.home,
    }),
  );
  const variables = { ...(envFile && { CLAWSENTRY_ENV_FILE: envFile }), ...launch.variables };
  return { ...launch, variables: { ...variables, ...kept, ...variables } };
}

export function checkupOf(config: Config, project: string): Checkup {
  const { environment, paths } = config;
  return {
    home: paths.home,
    environment,
    project,
    launch: launchOf(config),
    launchKeeping: (pinned) => launchKeeping(config, pinned),
  };
}
