import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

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

/**
 * Replaces a file that only its owner may read, whole or not at all, and on disk before it returns. With `linkSync`
 * as `publish`, it fails if the file is there.
 */
export function writePrivate(
  path: string,
  text: string,
  publish: (draft: string, path: string) => void = renameSync,
): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    publish(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
