import { type Dirent, readdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { matchesGlob } from "@clawsentry/effects";
import { projectFilesIn } from "./files.js";

/** For one call. The nearest folders come first. */
const MAX_FOLDERS = 2000;
const WILDCARD = /[*?[]/;
const HOLDS_NO_PROJECT = new Set([".git", "node_modules"]);

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The folders with a policy file that a glob, or the start of one, matches on the disk. */
function search(globs: readonly string[]): string[] {
  const found: string[] = [];
  const queue = globs.map((glob) => ({ folder: "/", names: glob.split("/").slice(1), isNamed: true }));
  for (const { folder, names, isNamed } of queue) {
    if (!isNamed && projectFilesIn(folder).length > 0) found.push(folder);
    const [name, ...rest] = names;
    if (name === undefined || HOLDS_NO_PROJECT.has(name)) continue;
    if (!WILDCARD.test(name)) queue.push({ folder: join(folder, name), names: rest, isNamed });
    else if (queue.length < MAX_FOLDERS) {
      const isDeep = name === "**";
      for (const entry of entriesIn(folder)) {
        const mayBeFolder = entry.isDirectory() || (entry.isSymbolicLink() && !isDeep);
        if (mayBeFolder && !HOLDS_NO_PROJECT.has(entry.name) && matchesGlob(name, entry.name))
          queue.push({ folder: join(folder, entry.name), names: isDeep ? names : rest, isNamed: false });
      }
    }
  }
  return found;
}

function leadsInto(glob: string, project: string): boolean {
  return matchesGlob(glob.split("/", project.split("/").length).join("/"), project);
}

/** The projects that these globs of folders lead into. Those that are `known` are found however large the tree is. */
export function projectsMatching(globs: readonly string[], known: () => string[]): string[] {
  const wild = [...new Set(globs)].filter((glob) => isAbsolute(glob) && WILDCARD.test(glob));
  if (wild.length === 0) return [];
  return [...known().filter((project) => wild.some((glob) => leadsInto(glob, project))), ...search(wild)];
}
