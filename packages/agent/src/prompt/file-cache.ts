import { readFileSync, statSync } from "node:fs";
import { messageOf } from "@clawsentry/common";

const MAX_FILE_BYTES = 1024 * 1024;

export interface FileAccess {
  /** Replaces the plain read. A file for which it throws is named in a warning, and left out. */
  readFile?(file: string): Uint8Array;
  onWarning?(message: string): void;
}

/** Reads and parses a text file again only when it has changed. A file that is not there gives undefined. */
export function fileCache<Value>(
  parse: (text: string, file: string) => Value,
  { readFile = readFileSync, onWarning }: FileAccess,
): (file: string) => Value | undefined {
  const cache = new Map<string, { stamp: string; value?: Value }>();

  function textOf(file: string, size: number): string | undefined {
    if (size > MAX_FILE_BYTES)
      return void onWarning?.(`${file} is over 1 MiB, so it is left out of the prompt.`);
    try {
      return new TextDecoder().decode(readFile(file));
    } catch (error) {
      return void onWarning?.(`A file is left out of the prompt: ${messageOf(error)}`);
    }
  }

  return (file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    if (cache.get(file)?.stamp !== stamp) {
      const text = textOf(file, stats.size);
      cache.set(file, {
        stamp,
        value: text === undefined ? text : parse(text.replaceAll("\r\n", "\n").trim(), file),
      });
    }
    return cache.get(file)?.value;
  };
}
