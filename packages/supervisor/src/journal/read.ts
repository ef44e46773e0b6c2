// The files of a version 1 hook journal. Each line is a JSON object; one that a crash cut short is skipped.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Approval, NewNotice, NewRecord } from "@clawsentry/store";
import type { Answer } from "../events.js";

export type Entry =
  | { kind: "record"; record: NewRecord; notices: NewNotice[]; approval?: Approval }
  | { kind: "answer"; at: number; approvalId: string; answer: Pick<Answer, "decision" | "by" | "reason"> };

/** A change to a session's memory. A key with no value is deleted. */
interface Commit {
  id: string;
  after?: string;
  session?: string;
  set?: [key: string, value?: unknown][];
  seal?: true;
}

export const pathsIn = (folder: string) =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];

function linesOf<Line>(file: string): Line[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line) => {
      try {
        return JSON.parse(line) ?? [];
      } catch {
        return [];
      }
    });
}

/** A file in `records`, which holds one session's entries. */
export function readEntries(file: string): { sessionId?: string; entries: Entry[] } {
  const lines = linesOf<{ session: string; entry?: Entry }>(file);
  return { sessionId: lines[0]?.session, entries: lines.flatMap(({ entry }) => entry ?? []) };
}

/** A folder in `sessions`, whose highest-numbered file holds all of the memory. `head` names its last change. */
export function readMemory(folder: string) {
  const newest = Math.max(
    0,
    ...readdirSync(folder).map((name) => Number(/^(\d+)\.jsonl$/.exec(name)?.[1] ?? 0)),
  );
  const commits = newest > 0 ? linesOf<Commit>(join(folder, `${newest}.jsonl`)) : [];
  const entries = new Map<string, unknown>();
  const seen = new Set<string | undefined>();
  let head: string | undefined;
  for (const { id, after, set = [], seal } of commits) {
    // Of two hooks that wrote after the same line, the second lost and wrote again.
    const lostRace = after !== head && seen.has(after);
    seen.add(id);
    if (lostRace) continue;
    for (const [key, value] of set) entries.set(key, value);
    head = id;
    if (seal) break;
  }
  // Entries under other prefixes are copies of what the database holds.
  const changes = new Map<string, unknown>();
  for (const [key, value] of entries) {
    if (value === undefined) continue;
    if (key.startsWith("own:")) changes.set(key.slice("own:".length), value);
    const deleted = key.startsWith("deleted:") ? key.slice("deleted:".length) : undefined;
    if (deleted !== undefined && !changes.has(deleted)) changes.set(deleted, undefined);
  }
  return { sessionId: commits[0]?.session, head, changes };
}
