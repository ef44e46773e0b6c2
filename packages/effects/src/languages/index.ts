import type { Machine } from "../machine.js";
import type { Language } from "./language.js";

export { dialectOf } from "./dialect.js";

export interface Source {
  code: string;
  /** What follows the script's name on the command line. */
  args: readonly string[];
  stdin: string | undefined;
  /** The script's path, when it has one. */
  path: string | undefined;
}

/** Turns code into effects on `machine`, and returns what it would print. Parts of the code may be marks. */
export type Reader = (machine: Machine, source: Source) => string;

type OtherLanguage = Exclude<Language, "shell">;

/** Parsers are slow to load and most calls need none, so each loads on first use. */
const LOADERS: Record<OtherLanguage, () => Promise<Reader>> = {
  python: async () => (await import("./python/read.js")).readPython,
  javascript: async () => (await import("./javascript/read.js")).readJavaScript,
  mongo: async () => (await import("./javascript/read.js")).readMongo,
  generic: async () => (await import("./generic/read.js")).readGeneric,
  sql: async () => (await import("./sql/read.js")).readSql,
  redis: async () => (await import("./redis.js")).readRedis,
  powershell: async () => (await import("./powershell/read.js")).readPowerShell,
  cmd: async () => (await import("./cmd.js")).readCmd,
  patch: async () => (await import("./patch.js")).readPatch,
};

const loaded = new Map<OtherLanguage, Reader>();

/** Thrown by an analysis that needs a reader. Await `load()`, then analyse again. */
export class ReaderNotLoaded extends Error {
  constructor(private readonly language: OtherLanguage) {
    super(`The reader for ${language} is not loaded yet`);
  }

  async load(): Promise<void> {
    loaded.set(this.language, await LOADERS[this.language]());
  }
}

export function readerFor(language: OtherLanguage): Reader {
  return (machine, source) => {
    const reader = loaded.get(language);
    if (!reader) throw new ReaderNotLoaded(language);
    return reader(machine, source);
  };
}
