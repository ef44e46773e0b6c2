import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Setup } from "../config.js";
import { peopleDir } from "../people/rights.js";
import { History } from "./history.js";
import { MEMORY_FILES, Versions } from "./versions.js";

/** The owner's, a guest's or a group's summaries and memory files. Only the owner's include the persona. */
export function memoryIn(folder: string, { workspace, privateDir }: Setup) {
  const isOwners = folder === workspace;
  const state = isOwners ? privateDir : join(privateDir, "people", basename(folder));
  const files = MEMORY_FILES.filter((name) => isOwners || name !== "SOUL.md");
  return {
    workspace: folder,
    privateDir: state,
    history: new History(folder),
    versions: new Versions(folder, state, files),
  };
}

/** Every folder that holds a memory, the owner's first. */
export function memoryFolders({ workspace }: Setup): string[] {
  const people = peopleDir(workspace);
  const entries = existsSync(people) ? readdirSync(people, { withFileTypes: true }) : [];
  return [workspace, ...entries.flatMap((entry) => (entry.isDirectory() ? join(people, entry.name) : []))];
}
