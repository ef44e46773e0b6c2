import { readFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import * as v from "valibot";
import writeFileAtomic from "write-file-atomic";
import { messageWithCause } from "./errors.js";

const VERSION = 1;

export interface StateFile<State> {
  read(): Promise<State>;
  readNow(): State;
  write(state: State): Promise<void>;
}

/** A private JSON file. A missing one has its entries' defaults; a damaged one is an error, and is left alone. */
export function stateFile<Entries extends v.ObjectEntries>(
  path: string,
  entries: Entries,
): StateFile<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  function readNow() {
    try {
      const json = JSON.parse(new TextDecoder().decode(readFileSync(path)));
      if (json.version !== VERSION) throw new Error(`its version is not ${VERSION}`);
      return v.parse(v.object(entries), json);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return v.parse(v.object(entries), {});
      // A parser's message may quote the file, which holds tokens.
      const quotes = error instanceof SyntaxError || error instanceof v.ValiError;
      throw new Error(`Cannot read ${path}: ${quotes ? "it is damaged" : messageWithCause(error)}`);
    }
  }
  return {
    readNow,
    read: async () => readNow(),
    async write(state) {
      const json = `${JSON.stringify({ version: VERSION, ...state }, null, 2)}\n`;
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writeFileAtomic(path, json, { mode: 0o600 });
    },
  };
}
