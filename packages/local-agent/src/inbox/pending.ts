import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseLine } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import { shortHash } from "@clawsentry/common/crypto";
import { readText, writePrivate } from "@clawsentry/common/files";
import * as v from "valibot";
import { originSchema } from "../people/origin.js";

const pendingSchema = v.object({
  version: v.literal(1),
  /** The same for a redelivery. */
  key: v.string(),
  /** Its turn's id, under which a second try resumes the first. */
  turn: v.string(),
  receivedAt: v.number(),
  origin: originSchema,
  text: v.string(),
  images: v.optional(v.array(v.object({ mediaType: v.string(), data: v.string() }))),
  /** Its files are still to be fetched, which only the process that received it can do. */
  awaitsFiles: v.optional(v.boolean()),
  /** How often a process has died during its turn. */
  crashes: v.optional(v.number(), 0),
  /** Its turn has ended, and this has yet to reach the chat. */
  reply: v.optional(v.string()),
  failedSends: v.optional(v.number(), 0),
});
export type Pending = v.InferOutput<typeof pendingSchema>;

export const keyOf = (...identity: string[]) => shortHash(identity);

/** The messages that a channel has handed over and that are not yet answered, one file each. */
export class PendingFolder {
  constructor(
    private readonly folder: string,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** Oldest first. */
  list(): Pending[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const all = names.flatMap((name) => {
      if (!name.endsWith(".json")) return [];
      const file = join(this.folder, name);
      const parsed = v.safeParse(pendingSchema, parseLine(readText(file) ?? ""));
      if (!parsed.success)
        this.onWarning(`${file} is damaged or from a newer release, and is left as it is.`);
      return parsed.success ? [parsed.output] : [];
    });
    return all.sort((a, b) => a.receivedAt - b.receivedAt);
  }

  /** A message that cannot be stored, as on a full disk, is still answered. */
  save(pending: Pending): void {
    try {
      writePrivate(this.fileOf(pending), JSON.stringify(pending));
    } catch (error) {
      this.onWarning(`A message could not be stored, so a restart would lose it: ${messageOf(error)}`);
    }
  }

  remove(pending: Pending): void {
    rmSync(this.fileOf(pending), { force: true });
  }

  private fileOf({ key }: Pending): string {
    return join(this.folder, `${key}.json`);
  }
}
