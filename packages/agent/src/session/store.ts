import { existsSync, mkdirSync, statSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, Recent } from "@clawsentry/common";
import { nameHash } from "@clawsentry/common/crypto";
import type { Message } from "@clawsentry/models";
import type { AgentOptions, SessionInfo } from "../types.js";
import { appendLine, linesBackwards } from "./lines.js";
import { nanobotMessages } from "./nanobot.js";
import { decodeRecord, encodeRecord, parseLine, type SessionRecord } from "./record.js";
import { isPrivate, Session } from "./session.js";

const SUFFIX = ".session.jsonl";
const SESSIONS_IN_MEMORY = 256;

const readable = (key: string) => key.replace(/[^\w-]+/g, "_").slice(0, 60);

/** One append-only file for each session. Only the part since the last compaction is ever read. */
export class SessionStore {
  private readonly directory: string;
  private readonly loaded = new Recent<{ session: Session; file: string; size: number }>(SESSIONS_IN_MEMORY);

  constructor(
    private readonly options: Pick<
      AgentOptions,
      "workspace" | "privateSessions" | "nanobotSessions" | "redact" | "onWarning"
    >,
  ) {
    this.directory = join(options.workspace, "sessions");
  }

  open(key: string): Session {
    const known = this.loaded.get(key);
    const file = this.fileOf(key);
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    // Another process may have written to it.
    const entry = known?.file === file && known.size === size ? known : this.load(key, file, size);
    this.loaded.set(key, entry);
    return entry.session;
  }

  transcript(key: string, limit: number): Message[] {
    const file = this.fileOf(key);
    const messages: Message[] = [];
    for (const record of existsSync(file) ? this.recordsBackwards(file) : []) {
      const restart = record.base?.cause === "compaction" ? undefined : record.base;
      messages.push(...(restart ?? record).messages.toReversed());
      if (restart || messages.length >= limit) break;
    }
    return messages.slice(0, limit).reverse();
  }

  async list(prefix = ""): Promise<SessionInfo[]> {
    const sessions = new Map<string, SessionInfo>();
    const start = readable(prefix);
    const mayMatch = (name: string) => name.endsWith(SUFFIX) && name.startsWith(start);
    for (const directory of [this.directory, this.options.privateSessions]) {
      if (!directory || !existsSync(directory)) continue;
      for (const name of (await readdir(directory)).filter(mayMatch)) {
        const handle = await open(join(directory, name));
        const { mtimeMs: updatedAt } = await handle.stat();
        for await (const line of handle.readLines()) {
          const key = parseLine(line)?.key;
          if (typeof key !== "string") continue;
          if (key.startsWith(prefix)) sessions.set(key, { key, updatedAt });
          break;
        }
        await handle.close();
      }
    }
    return [...sessions.values()].sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** The hash keeps keys apart that differ only in case or punctuation. */
  private fileOf(key: string, turnsPrivate = false): string {
    const hash = nameHash(key).slice(0, 32);
    const name = `${readable(key)}-${hash}${SUFFIX}`;
    const apart = this.options.privateSessions && join(this.options.privateSessions, name);
    return apart && (turnsPrivate || existsSync(apart)) ? apart : join(this.directory, name);
  }

  private *recordsBackwards(file: string): Generator<SessionRecord> {
    for (const line of linesBackwards(file)) {
      // An editor may have added a byte order mark or carriage returns.
      const text = line.trim();
      const record = text ? decodeRecord(text, file) : undefined;
      if (record) yield record;
      else if (text) this.options.onWarning?.(`${file} has a cut or damaged line, which was skipped.`);
    }
  }

  private load(key: string, file: string, size: number) {
    const entry = { file, size, session: new Session(key, (record) => save(record)) };
    const save = (record: SessionRecord) => {
      // A session turns private with a record that has a base, so the new file needs nothing of the old one.
      const target = record.base && isPrivate(record.binding) ? this.fileOf(key, true) : entry.file;
      const before = target === entry.file ? entry.size : 0;
      try {
        if (before === 0) mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
        const facts = { key, classification: isPrivate(record.binding) ? "campaign_private" : undefined };
        entry.size = before + appendLine(target, encodeRecord(record, facts, this.options.redact));
        entry.file = target;
      } catch (cause) {
        throw new Error(`The session could not be saved to ${target}: ${messageOf(cause)}`, { cause });
      }
    };

    if (size === 0) {
      const messages = nanobotMessages([this.options.nanobotSessions ?? [], this.directory].flat(), key);
      if (messages.length > 0) entry.session.append({ messages });
      return entry;
    }
    const records: SessionRecord[] = [];
    for (const record of this.recordsBackwards(file)) {
      records.push(record);
      if (record.base) break;
    }
    for (const record of records.reverse()) entry.session.apply(record);
    return entry;
  }
}
