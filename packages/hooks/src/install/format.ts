import type { Fields } from "@clawsentry/ahp/wire";
import { shellQuoted } from "@clawsentry/common";

/** How a client's settings should start ClawSentry. */
export interface Launch {
  node: string;
  /** The hook's script, and the module that plugins load. */
  script: string;
  plugins: string;
  /** Settings to pin, since an agent may be started without the user's shell environment. */
  variables: Record<string, string>;
  /** Whether the hook may open TLS connections, and so needs the user's extra certificates. */
  online: boolean;
  /** Where the entry may post events to the judge itself, which is several times faster than starting Node. */
  direct?: { curl: string; cat: string; socket: string };
}

/** The entry that judges tool calls, as it stands in a file. */
export interface Installed {
  /** A shell command. A plugin has none. */
  command?: string;
  entry?: Fields;
  /** The settings that a plugin's file pins. A command holds its own. */
  variables?: Record<string, string>;
}

/** One kind of settings file. Each method throws if the text cannot be understood. */
export interface Format {
  /** The text with our entries in it, once. `text` is undefined for a file that is not there. */
  add(text: string | undefined, launch: Launch, file: string): string;
  /** The text without them; undefined if nothing else was in it. */
  remove(text: string): string | undefined;
  find(text: string): Installed | undefined;
}

export const HOOK_TIMEOUT_S = 30;

export const shellWord = (word: string) => (/^[\w@%+:,./-]+$/.test(word) ? word : shellQuoted(word));
