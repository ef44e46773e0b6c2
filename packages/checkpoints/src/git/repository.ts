import { dirname, join, resolve } from "node:path";
import { realPath, statsOf, textIn } from "../files.js";
import type { Repository } from "../store/entry.js";

function changeStamp(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino}:${stats.mtimeMs}` : "";
}

/** The repository, worktree or submodule whose top folder is `root`, read from its files. */
export function repositoryAt(root: string): Repository | undefined {
  try {
    // Most folders have none, and resolving a missing path throws.
    if (!statsOf(join(root, ".git"))) return undefined;
    const dotGit = realPath(join(root, ".git"));
    const stats = statsOf(dotGit);
    const pointer = stats?.isFile() ? /^gitdir: (.+?)\r?$/m.exec(textIn(dotGit) ?? "")?.[1] : undefined;
    if (!stats?.isDirectory() && !pointer) return undefined;
    const gitDir = pointer ? resolve(root, pointer) : dotGit;
    const commonDir = resolve(gitDir, textIn(join(gitDir, "commondir"))?.trim() ?? ".");
    const objects = statsOf(join(commonDir, "objects"));
    if (!objects) return undefined;
    // Collecting garbage rewrites the list of packs.
    const identity = `${objects.ino}:${objects.birthtimeMs}:${changeStamp(join(commonDir, "objects/info/packs"))}`;
    const stamp = `${changeStamp(join(gitDir, "index"))}:${changeStamp(join(gitDir, "logs/HEAD"))}`;
    return { root, gitDir, commonDir, identity, stamp };
  } catch {
    // Its files are then copied like any others.
    return undefined;
  }
}

/** The innermost repository that holds a path. */
export function repositoryAround(path: string): Repository | undefined {
  return repositoryAt(path) ?? (dirname(path) === path ? undefined : repositoryAround(dirname(path)));
}
