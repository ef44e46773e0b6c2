import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";

/** Undefined when `work` finds no such file. Any other failure still throws. */
export function unlessMissing<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Without its byte order mark, or undefined if there is no such file. */
export const readText = (path: string) => unlessMissing(() => new TextDecoder().decode(readFileSync(path)));

interface WholeOptions {
  mode?: number;
  flush?: boolean;
  /** Puts the draft in the file's place. With `linkSync`, it fails if the file is there. */
  publish?(draft: string, path: string): void;
}

/** Readers see the old content or the new, whenever the process dies. It may then leave a `.partial` file. */
export function writeWhole(
  path: string,
  content: string | Uint8Array,
  { publish = renameSync, ...options }: WholeOptions = {},
): void {
  // Threads, and processes in different containers, share a process id.
  const draft = `${path}.${Math.random().toString(36).slice(2)}.partial`;
  try {
    writeFileSync(draft, content, options);
    publish(draft, path);
  } finally {
    if (existsSync(draft)) rmSync(draft, { force: true });
  }
}

/** Writes a file whole that only its owner may read. It is on disk before this returns. */
export function writePrivate(path: string, text: string, publish?: WholeOptions["publish"]): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeWhole(path, text, { mode: 0o600, flush: true, publish });
}

/** By their names alone: no link is followed. A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Makes a private file, unless one is there. Of several processes that try at once, one succeeds. */
export function claimFile(path: string, text: string): boolean {
  try {
    writeFileSync(path, text, { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
