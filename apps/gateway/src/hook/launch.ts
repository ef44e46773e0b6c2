import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram, type Launch, steadyNode } from "@clawsentry/hooks/setup";
import type { Config } from "../settings/read.js";

/** Every built file lies in one folder. */
export const builtFile = (name: string) => join(dirname(fileURLToPath(import.meta.url)), name);

function directOf({ settings, paths, environment }: Config): Launch["direct"] {
  if (settings.CS_GATEWAY_URL) return undefined;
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
