export type FileKind = "file" | "directory";
export type GitStatus = "clean" | "dirty" | "untracked" | "ignored";

/** Facts about the machine that a call would run on. Paths are absolute, and no method throws. */
export interface Disk {
  /** What is there, following symlinks. */
  kind(path: string): FileKind | undefined;
  /** The path with every symlink resolved, as far as it exists. */
  realPath(path: string): string;
  /** A regular file's text, or undefined when it is missing, binary or longer than `maxBytes`. */
  text(path: string, maxBytes: number): string | undefined;
  /** The names in a folder, or undefined when it cannot be listed. */
  list?(folder: string): string[] | undefined;
  /** How git sees a file or a whole folder; undefined outside a repository. */
  gitStatus(path: string): GitStatus | undefined;
}
