import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { nodeDisk } from "@clawsentry/engine/node";

const disk = nodeDisk();

/** Any folder can claim to be a worktree, so the repository must name it too. */
function isRegistered(root: string, gitDir: string): boolean {
  try {
    return (
      disk.realPath(resolve(gitDir, readFileSync(join(gitDir, "gitdir"), "utf8").trim())) ===
      join(root, ".git")
    );
  } catch {
    return false;
  }
}

/** The same folder in its repository's main worktree, with links resolved. Any other folder is itself. */
export function inMainWorktree(folder: string): string {
  const real = disk.realPath(folder);
  const { root = "", gitDir = "", commonDir = "" } = disk.repository?.(real) ?? {};
  if (gitDir === commonDir || !isRegistered(root, gitDir)) return real;
  return join(basename(commonDir) === ".git" ? dirname(commonDir) : commonDir, relative(root, real));
}
