import { join } from "node:path";
import { resolveConfigPath } from "@clawsentry/agent/config";
import { sha256 } from "@clawsentry/common/crypto";
import { BUILT_IN_SKILLS, type Setup } from "./config.js";
import { nanobotSessionsRoot } from "./nanobot/sessions.js";
import { realPath } from "./real-path.js";

/** Where the files that people send in a session are kept. Only that session may read them. */
export const inboxOf = (workspace: string, sessionKey: string) =>
  join(workspace, "sessions", "files", sha256(sessionKey).slice(0, 16));

/** The real paths that no tool may open, each with the reason. */
export function closedPlaces(setup: Setup): [place: string, why: string][] {
  const { workspace, stateDir, configFile } = setup;
  return [
    [realPath(join(workspace, "sessions")), "it holds other conversations"],
    [realPath(nanobotSessionsRoot(setup)), "it holds other conversations"],
    [realPath(stateDir), "it is the guard's own state"],
    [realPath(configFile), "it holds this agent's keys and settings"],
    [realPath(`${configFile}.bak`), "it holds this agent's keys and settings"],
  ];
}

/** The real paths of the built-in and external Skills. */
export function sharedSkills({ config, configFile, home }: Setup): string[] {
  const external = config.agents.defaults.externalSkillsDirs;
  return [BUILT_IN_SKILLS, ...external.map((path) => resolveConfigPath(path, configFile, home))].map(
    realPath,
  );
}
