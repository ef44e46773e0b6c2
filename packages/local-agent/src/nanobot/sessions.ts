import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "@clawsentry/common/files";
import type { Setup } from "../config.js";
import { realPath } from "../real-path.js";

const WORKSPACE_ID = /^[0-9a-f]{32}$/;

/** NanoBot keeps a folder of sessions here for each workspace. */
export const nanobotSessionsRoot = ({ configFile }: Setup) => join(dirname(configFile), "sessions");

/** The folder that names this workspace as its own or, if the workspace was moved, the one that it names. */
export function nanobotSessions(setup: Setup): string | undefined {
  const root = nanobotSessionsRoot(setup);
  const ids = (existsSync(root) ? readdirSync(root) : []).filter((name) => WORKSPACE_ID.test(name));
  if (ids.length === 0) return undefined;
  const workspaceOf = (id: string) => readText(join(root, id, ".workspace"))?.trim() ?? "";
  const marked = readText(join(setup.workspace, ".nanobot", "workspace-id"))?.trim();
  const id =
    ids.find((each) => workspaceOf(each) && realPath(workspaceOf(each)) === setup.workspace) ??
    ids.find((each) => each === marked && !existsSync(workspaceOf(each)));
  return id && join(root, id);
}
