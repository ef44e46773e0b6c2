import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { readText } from "@clawsentry/common/files";
import * as v from "valibot";
import { replaceFile, StoredList } from "../stored.js";

export const MEMORY_FILES = ["SOUL.md", "USER.md", "memory/MEMORY.md"] as const;
export type MemoryFile = (typeof MEMORY_FILES)[number];
export type Texts = Map<MemoryFile, string>;

const KEPT = 50;

const changeSchema = v.object({
  id: v.string(),
  at: v.string(),
  /** The change that this one undid. A dream has none. */
  undoes: v.optional(v.string()),
  files: v.array(v.object({ name: v.picklist(MEMORY_FILES), before: v.string(), after: v.string() })),
});
export type Change = v.InferOutput<typeof changeSchema>;

/** The changes that Dream made to the memory files. An undo is one too, so that no text is ever lost. */
export class Versions {
  private readonly changes: StoredList<Change>;

  constructor(
    private readonly workspace: string,
    privateDir: string,
    private readonly files: readonly MemoryFile[] = MEMORY_FILES,
  ) {
    this.changes = new StoredList(join(privateDir, "dreams.json"), changeSchema);
  }

  current(): Texts {
    return new Map(this.files.map((name) => [name, readText(join(this.workspace, name)) ?? ""]));
  }

  /** Newest first. */
  list(): Change[] {
    return this.changes.read().toReversed();
  }

  /** The old texts are stored first, so a write that fails halfway can be undone too. */
  async apply(texts: Texts, undoes?: string): Promise<Change | undefined> {
    const now = this.current();
    const files = [...texts]
      .map(([name, after]) => ({ name, before: now.get(name) ?? "", after }))
      .filter(({ before, after }) => before !== after);
    if (files.length === 0 && !undoes) return undefined;
    const change = { id: randomBytes(3).toString("hex"), at: new Date().toISOString(), undoes, files };
    await this.changes.update((all) => all.splice(0, all.push(change) - KEPT));
    for (const { name, after } of files) await replaceFile(join(this.workspace, name), after);
    return change;
  }

  /** Puts back what a change replaced. With no id, it takes the newest dream that still stands. */
  async undo(id?: string): Promise<Change | undefined> {
    const changes = this.list();
    const undone = (change: Change): boolean =>
      changes.some((other) => other.undoes === change.id && !undone(other));
    const change = changes.find((each) => (id ? each.id === id : !each.undoes && !undone(each)));
    return change && this.apply(new Map(change.files.map(({ name, before }) => [name, before])), change.id);
  }
}

const MAX_LINES = 40;

export function describeChange({ id, at, undoes, files }: Change): string {
  const lines = files.flatMap(({ name, before, after }) => {
    const only = (sign: string, text: string, other: string) => {
      const known = new Set(other.split(/\r?\n/));
      return text
        .split(/\r?\n/)
        .flatMap((line) => (line.trim() && !known.has(line) ? `${sign} ${line}` : []));
    };
    const changed = [...only("-", before, after), ...only("+", after, before)];
    return [name, ...changed.slice(0, MAX_LINES), ...(changed.length > MAX_LINES ? ["…"] : [])];
  });
  return [`${undoes ? `Change ${id} undid ${undoes}` : `Dream ${id}`}, ${at}`, ...lines].join("\n");
}
