import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { appendLine } from "@clawsentry/agent";
import { withRootLock } from "../workspace/lock.js";
import { isSpent } from "../workspace/room.js";
import { nameOf, seal, unseal } from "./seal.js";

/** Where each turn's lines are: offset and length. */
type Index = Map<string, [number, number][]>;

const HEAD = /^\{"v":1,"turn":"([0-9a-f]{64})"/;
const HEAD_BYTES = 80;

function note(index: Index, turn: string, place: [number, number]): void {
  const places = index.get(turn);
  if (places) places.push(place);
  else index.set(turn, [place]);
}

function indexOf(file: string): Index {
  const index: Index = new Map();
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf("\n", start);
    const end = newline < 0 ? bytes.length : newline;
    const turn = HEAD.exec(bytes.toString("latin1", start, start + HEAD_BYTES))?.[1];
    if (turn) note(index, turn, [start, end - start]);
    start = end + 1;
  }
  return index;
}

function readEntries(file: string, key: Buffer, places: [number, number][] | undefined): unknown[] {
  if (!places || !existsSync(file)) return [];
  const descriptor = openSync(file, "r");
  try {
    return places.flatMap(([offset, length]) => {
      const bytes = Buffer.alloc(length);
      readSync(descriptor, bytes, 0, length, offset);
      try {
        return [unseal(key, JSON.parse(bytes.toString()).sealed)];
      } catch {
        // A line that was cut by a crash.
        return [];
      }
    });
  } finally {
    closeSync(descriptor);
  }
}

/** Enough of a turn's name to tell it from every other. */
const briefly = (turn: string) => turn.slice(0, 24);

/**
 * What each recent turn did and answered, in two files that take turns, so that its size has a bound. A retry must
 * get the very same response, so secrets in it cannot be redacted. Each line is sealed under its turn's key instead.
 */
export class Journal {
  private readonly file: string;
  private readonly olderFile: string;
  private readonly forgottenFile: string;
  private index: Index = new Map();
  private olderIndex: Index = new Map();
  private forgotten = new Set<string>();
  private sizes?: number[];

  constructor(
    private readonly workspace: string,
    private readonly bytesPerFile: number,
  ) {
    this.file = join(workspace, "turns.jsonl");
    this.olderFile = join(workspace, "turns.older.jsonl");
    this.forgottenFile = join(workspace, "turns.forgotten");
  }

  /** Undefined for a turn that ran, and whose lines are no longer all kept. */
  entries(key: Buffer): unknown[] | undefined {
    const turn = nameOf(key);
    this.refresh();
    if (this.forgotten.has(briefly(turn))) return undefined;
    return [
      ...readEntries(this.olderFile, key, this.olderIndex.get(turn)),
      ...readEntries(this.file, key, this.index.get(turn)),
    ];
  }

  append(key: Buffer, entry: object): void {
    const turn = nameOf(key);
    const [offset = 0, ...others] = this.refresh();
    const length = appendLine(this.file, JSON.stringify({ v: 1, turn, sealed: seal(key, entry) }));
    note(this.index, turn, [offset, length]);
    this.sizes = [offset + length, ...others];
  }

  /** Before a new turn: once the newer file is full, forgets the turns of the older one. */
  makeWay(): Promise<void> {
    return this.rotate(() => (this.refresh()[0] ?? 0) >= this.bytesPerFile);
  }

  /** Forgets a file of turns that nobody will retry, to make room. Says whether there was one. */
  async forgetSpent(): Promise<boolean> {
    const isDue = () => isSpent(existsSync(this.olderFile) ? this.olderFile : this.file);
    const wasDue = isDue();
    await this.rotate(isDue);
    return wasDue;
  }

  private async rotate(isDue: () => boolean): Promise<void> {
    if (!isDue()) return;
    await withRootLock(join(this.workspace, ".."), () => {
      if (!isDue()) return;
      this.refresh();
      const names = [...this.olderIndex.keys()].map(briefly);
      if (names.length > 0) appendLine(this.forgottenFile, names.join("\n"));
      if (existsSync(this.file)) renameSync(this.file, this.olderFile);
      else rmSync(this.olderFile, { force: true });
    });
  }

  /** Reads the files at first use, and again if another worker has written since. Gives their sizes. */
  private refresh(): number[] {
    const sizes = [this.file, this.olderFile].map(
      (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0,
    );
    if (sizes.some((size, index) => size !== this.sizes?.[index])) {
      [this.index, this.olderIndex] = [indexOf(this.file), indexOf(this.olderFile)];
      const names = existsSync(this.forgottenFile) ? readFileSync(this.forgottenFile, "latin1") : "";
      this.forgotten = new Set(names.split("\n"));
    }
    this.sizes = sizes;
    return sizes;
  }
}
