import type { GitStatus } from "./disk.js";
import { isWithin } from "./paths/resolve.js";

/** What a repository's own files say. Its paths have their symlinks resolved. */
export interface GitRepository {
  /** The top of the working tree. */
  root: string;
  gitDir: string;
  /** The git folder that all of its worktrees share. */
  commonDir: string;
  /** Undefined on a detached head. */
  branch?: string;
  upstream?: { remote: string; branch: string };
  remotes: Record<string, { url?: string; defaultBranch?: string }>;
}

/** A path whose content is not that of the current commit. */
export interface GitChange {
  /** A folder that git does not look into ends with a slash. */
  path: string;
  state: "edited" | "conflicted" | "untracked" | "ignored";
  /** The index holds content that the commit does not. */
  staged?: boolean;
  /** The working tree holds content that the index does not. */
  unstaged?: boolean;
  /** The id of its content in the commit, and in the index. */
  ids?: { committed: string; staged: string };
}

export interface GitCommit {
  subject: string;
  /** With the id of each one's content before and after. */
  files: { path: string; before: string; after: string }[];
}

/** Lines that follow each other, and that a change adds to a file. */
export interface GitAddition {
  path: string;
  /** The number of the first. */
  line: number;
  text: string;
}

/** What only git can tell of a repository. Paths are relative to its root. Undefined is no answer. */
export interface Git {
  /** Each path in the index, and each folder that holds one. The root is the empty path. */
  tracked(): ReadonlyMap<string, "file" | "folder" | "submodule"> | undefined;
  /** Does not look inside submodules. */
  changes(): readonly GitChange[] | undefined;
  /** How many lines of each tracked file are not in the index, or not in the commit. */
  addedLines(since: "index" | "commit"): ReadonlyMap<string, number> | undefined;
  /** The paths that differ between the current commit and another. */
  differences(revision: string): readonly string[] | undefined;
  /** The full names of the branches, remote branches and tags, with their commits. */
  refs(): ReadonlyMap<string, string> | undefined;
  /** The commits that `tips` reach and `kept` do not. */
  commits(tips: readonly string[], kept: readonly string[]): readonly GitCommit[] | undefined;
  /** What the index adds to the commit, the working tree to the index, or the commits of these tips that no remote has. */
  additions(source: "staged" | "unstaged" | readonly string[]): readonly GitAddition[] | undefined;
  setting(name: string): string | undefined;
}

/** How git sees a file or a whole folder. */
export function statusIn(git: Git, path: string): GitStatus | undefined {
  const [tracked, changes] = [git.tracked(), git.changes()];
  if (!tracked || !changes) return undefined;
  const isChanged = changes.some(
    (change) => change.state !== "ignored" && (isWithin(change.path, path) || isWithin(path, change.path)),
  );
  if (tracked.has(path)) return isChanged ? "dirty" : "clean";
  return isChanged ? "untracked" : "ignored";
}
