import { existsSync } from "node:fs";
import { join } from "node:path";
import { appendLine, linesBackwards, parseLine } from "@clawsentry/agent";
import { readText } from "@clawsentry/common/files";
import { withLock } from "@clawsentry/common/lock";
import * as v from "valibot";
import { replaceFile } from "../stored.js";

const entrySchema = v.looseObject({
  cursor: v.number(),
  timestamp: v.optional(v.string()),
  content: v.string(),
});
export type Entry = v.InferOutput<typeof entrySchema>;

/** `memory/history.jsonl`: the summaries of compacted turns, and how far Dream has read them. */
export class History {
  private readonly file: string;
  private readonly cursorFile: string;

  constructor(workspace: string) {
    this.file = join(workspace, "memory", "history.jsonl");
    this.cursorFile = join(workspace, "memory", ".dream_cursor");
  }

  add(content: string): Promise<void> {
    return withLock(`${this.file}.lock`, () => {
      const [last] = this.newestFirst();
      const cursor = Math.max(last?.cursor ?? 0, this.dreamt()) + 1;
      appendLine(this.file, JSON.stringify({ cursor, timestamp: new Date().toISOString(), content }));
    });
  }

  /** Oldest first. */
  unread(): Entry[] {
    const dreamt = this.dreamt();
    const entries: Entry[] = [];
    for (const entry of this.newestFirst()) {
      if (entry.cursor <= dreamt) break;
      // The Python agent may have classed one so.
      if (!Object.values(entry).includes("campaign_private")) entries.push(entry);
    }
    return entries.reverse();
  }

  dreamt(): number {
    return Number(readText(this.cursorFile)) || 0;
  }

  markRead(cursor: number): Promise<void> {
    return replaceFile(this.cursorFile, `${cursor}`);
  }

  private *newestFirst(): Generator<Entry> {
    for (const line of existsSync(this.file) ? linesBackwards(this.file) : []) {
      const entry = parseLine(line.trim());
      if (v.is(entrySchema, entry)) yield entry;
    }
  }
}
