import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { parseLine } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import { readText } from "@clawsentry/common/files";
import { withLock } from "@clawsentry/common/lock";
import * as v from "valibot";

const FORMAT_VERSION = 1;

/** Replaces a file whole or, as on a full disk, not at all. */
export async function replaceFile(file: string, text: string, mode?: number): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  try {
    mkdirSync(dirname(file), { recursive: true, mode: mode && 0o700 });
    await writeFileAtomic(file, text, { mode });
  } catch (cause) {
    throw new Error(`${file} could not be written: ${messageOf(cause)}`, { cause });
  }
}

/** A list in a private, versioned JSON file that several processes share. */
export class StoredList<Item> {
  private readonly schema;
  private last?: { text: string; items: Item[] };

  constructor(
    readonly file: string,
    item: v.GenericSchema<unknown, Item>,
  ) {
    this.schema = v.object({ version: v.literal(FORMAT_VERSION), items: v.array(item) });
  }

  read(): readonly Item[] {
    const text = readText(this.file);
    if (text === undefined) return [];
    if (text === this.last?.text) return this.last.items;
    const parsed = v.safeParse(this.schema, parseLine(text));
    if (!parsed.success) {
      const place = v.getDotPath(parsed.issues[0]) ?? "its JSON";
      throw new Error(`${this.file} is damaged or from a newer release (${place}), and is left as it is.`);
    }
    this.last = { text, items: parsed.output.items };
    return this.last.items;
  }

  /** `change` edits the list in place. Nothing is written if it throws. */
  update<Result>(change: (items: Item[]) => Result): Promise<Result> {
    return withLock(`${this.file}.lock`, async () => {
      const items = structuredClone(this.read()) as Item[];
      const result = change(items);
      await replaceFile(this.file, `${JSON.stringify({ version: FORMAT_VERSION, items }, null, 2)}\n`, 0o600);
      return result;
    });
  }
}
