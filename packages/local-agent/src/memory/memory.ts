import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { KeyedQueue } from "@clawsentry/common/queue";
import type { Setup } from "../config.js";
import { checkLink, ownerIsSandboxed } from "../own-files.js";
import { peopleDir } from "../people/rights.js";
import { History } from "./history.js";
import { MEMORY_FILES, Versions } from "./versions.js";

/** The owner's, a guest's or a group's summaries and memory files. Only the owner's include the persona. */
function memoryIn(folder: string, { workspace, privateDir }: Setup) {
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

const WRITTEN = [...MEMORY_FILES, "memory/history.jsonl", "memory/.dream_cursor"];

type Memory = ReturnType<typeof memoryIn>;

/** Gives `task` a folder's memory. A sandboxed command can put links in the owner's, so none runs meanwhile. */
export async function withMemory<Result>(
  { setup, folderUse }: { setup: Setup; folderUse: KeyedQueue },
  folder: string,
  task: (memory: Memory) => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const memory = memoryIn(folder, setup);
  if (folder !== setup.workspace || !ownerIsSandboxed(setup)) return task(memory);
  const checked = () => {
    for (const name of WRITTEN) checkLink(setup, join(folder, name), "write");
    return task(memory);
  };
  return folderUse.run(folder, checked, signal);
}

/** Every folder that holds a memory, the owner's first. */
export function memoryFolders({ workspace }: Setup): string[] {
  const people = peopleDir(workspace);
  const entries = existsSync(people) ? readdirSync(people, { withFileTypes: true }) : [];
  return [workspace, ...entries.flatMap((entry) => (entry.isDirectory() ? join(people, entry.name) : []))];
}
