import type { Git, GitRepository } from "./git.js";

export type FileKind = "file" | "directory";
export type GitStatus = "clean" | "dirty" | "untracked" | "ignored";

/** Facts about the machine that a call would run on. Paths are absolute. A fact that is not known is undefined. */
export interface Disk {
  /** What is there, following symlinks. */
  kind(path: string): FileKind | undefined;
  /** The path with every symlink resolved, as far as it exists. */
  realPath(path: string): string;
  /** A regular file's text, or undefined when it is missing, binary or longer than `maxBytes`. */
  text(path: string, maxBytes: number): string | undefined;
  /** The start of a regular file's first line, which names a script's interpreter. */
  firstLine?(path: string): string | undefined;
  /** The names in a folder, or undefined when it cannot be listed. */
  list?(folder: string): string[] | undefined;
  /** How git sees a file or a whole folder; undefined outside a repository. Not used where there is `askGit`. */
  gitStatus(path: string): GitStatus | undefined;
  /** The innermost repository that holds a path. It starts no program. */
  repository?(path: string): GitRepository | undefined;
  /** The id that git would give a file's content. It starts no program. */
  blobId?(path: string): string | undefined;
  /** Opens the questions of one call, which share their answers and one allowance of time. */
  askGit?(): (repository: GitRepository) => Git;
}
