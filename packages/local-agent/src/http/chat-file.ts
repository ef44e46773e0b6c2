import { createReadStream, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { appendLine, linesBackwards, parseLine } from "@clawsentry/agent";
import type { ChatEntry } from "./chat-wire.js";

const FORMAT_VERSION = 1;
const TITLE_CHARS = 60;
/** A chat that has only had slash commands by then is named by one. */
const TITLE_LINES = 20;

/** What the model is given for a user's message, kept so that it can be sent again. */
export interface Sent {
  text: string;
  images: { mediaType: string; path: string }[];
}

export interface ChatLine {
  entry: ChatEntry;
  /** A newer state of an earlier line's entry, which keeps its place. */
  again?: boolean;
  /** A media entry's file. */
  path?: string;
  sent?: Sent;
}

function read(text: string): ChatLine | undefined {
  const line = parseLine(text);
  return line?.v === FORMAT_VERSION ? (line as unknown as ChatLine) : undefined;
}

export function appendChatLine(file: string, line: ChatLine, conceal: (text: string) => string): void {
  const concealed = (key: string, value: unknown) =>
    typeof value === "string" && /^(text|input|output)$/.test(key) ? conceal(value) : value;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  appendLine(file, JSON.stringify({ v: FORMAT_VERSION, ...line }, concealed));
}

export function* newestFirst(file: string): Generator<ChatLine> {
  for (const text of existsSync(file) ? linesBackwards(file) : []) {
    const line = read(text);
    if (line) yield line;
  }
}

/** The last entries in their latest state, in the order in which they began. */
export function lastEntries(file: string, limit: number): { entries: ChatEntry[]; more: boolean } {
  const latest = new Map<string, ChatEntry>();
  const placed = new Map<string, ChatEntry>();
  let more = false;
  for (const { entry, again } of newestFirst(file)) {
    if (!latest.has(entry.id)) latest.set(entry.id, entry);
    if (again) continue;
    placed.delete(entry.id);
    more = placed.size >= limit;
    if (more) break;
    placed.set(entry.id, latest.get(entry.id) ?? entry);
  }
  return { entries: [...placed.values()].reverse(), more };
}

/** The start of the first thing that the user said. */
export async function titleOf(file: string): Promise<string | undefined> {
  const input = createReadStream(file);
  let title: string | undefined;
  let lines = 0;
  try {
    for await (const text of createInterface({ input })) {
      const entry = read(text)?.entry;
      if (entry?.kind === "user")
        title = entry.text
          .slice(0, 10 * TITLE_CHARS)
          .replace(/\s+/g, " ")
          .trim();
      if ((title && !title.startsWith("/")) || ++lines === TITLE_LINES) break;
    }
  } finally {
    input.destroy();
  }
  const letters = [...(title ?? "")];
  return letters.length > TITLE_CHARS ? `${letters.slice(0, TITLE_CHARS).join("")}…` : title;
}
