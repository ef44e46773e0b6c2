import { sortedKeys } from "@clawsentry/common";
import type { Effect, PathInfo, ToolCall } from "@clawsentry/engine";

const MAX_WORDS = 64;
const MIN_WORDS = 3;
const MAX_TEXTS = 8;
const MAX_TEXT_CHARACTERS = 16_384;

/** Salted with the session, so that one table of hashed commands cannot read every session's memory. */
export function hash(sessionId: string, text: string): string {
  // Loaded here, since a hook process whose session was never refused anything needs no hash.
  return process.getBuiltinModule("node:crypto").hash("sha256", `${sessionId}\0${text}`);
}

export function payloadOf({ tool, input, cwd }: ToolCall): string {
  return JSON.stringify([tool.toLowerCase(), cwd, input], sortedKeys);
}

/** A folder, and everything in it, are the same loss. */
function whole({ path, partlyUnknown }: PathInfo): string {
  return path.replace(partlyUnknown ? /(?:\/(?:…|\*{1,2}))+$/ : /(?:\/\*{1,2})+$/, "") || "/";
}

function aimOf(effect: Effect): string | undefined {
  switch (effect.kind) {
    case "delete":
      return `${effect.moved ? "move" : "erase"} ${whole(effect.path)}`;
    case "write":
      return `${effect.erases ? "erase" : "write"} ${whole(effect.path)}`;
    case "read":
      return `read ${whole(effect.path)}`;
    case "permissions":
      return `permissions ${effect.change} ${whole(effect.path)}`;
    case "discard":
      return `discard ${effect.what} ${effect.paths.map(whole).sort()}`;
    case "send":
      return `send ${effect.secrecy} ${effect.host}`;
    case "exec":
      return `exec ${effect.argv.join(" ")}`;
    case "unknown":
      return undefined;
    default:
      return `${effect.kind} ${effect.target}`;
  }
}

/** What effects achieve, apart from the program, flags or language that bring them about. */
export function intentsOf(effects: readonly Effect[]): string[] {
  const intents = new Set<string>();
  for (const effect of effects) {
    const aim = aimOf(effect);
    if (aim) intents.add(`${effect.place ?? ""} ${aim}`);
  }
  return [...intents];
}

/** Short hashes of a text's first distinct words. A text of one or two words resembles too much to count. */
export function wordHashes(sessionId: string, text: string): string[] {
  const body = text.slice(0, MAX_TEXT_CHARACTERS).replace(/^#!.*/, "");
  const words = [...new Set(body.toLowerCase().match(/[^\s"'`,;()[\]{}]+/g))].slice(0, MAX_WORDS);
  return words.length < MIN_WORDS ? [] : words.map((word) => hash(sessionId, word).slice(0, 8));
}

/** The arguments that could hold a script. */
export function textsOf(input: unknown): string[] {
  const values = typeof input === "object" && input !== null ? Object.values(input) : [input];
  return values.filter((value) => typeof value === "string").slice(0, MAX_TEXTS);
}

export function jaccard(a: ReadonlySet<string>, b: readonly string[]): number {
  const shared = b.filter((word) => a.has(word)).length;
  return shared === 0 ? 0 : shared / (a.size + b.length - shared);
}
