import type { Stats } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { diskBytes, isMissing } from "../files.js";
import { type FindCommitted, openCommitted } from "../git/committed.js";
import type { Indexed } from "../git/index-file.js";
import type { Limits } from "../limits.js";
import type { Pace } from "../pace.js";
import type { Entry, FileEntry, GapEntry, Repository } from "../store/entry.js";
import { idOf, readSmallFile, streamFile } from "../store/objects.js";
import type { Store } from "../store/store.js";

export const SMALL_FILE_BYTES = 2 ** 20;
/** Copying this little is quicker than asking git whether it has it. */
const NOT_WORTH_ASKING = { files: 200, bytes: 4 * 2 ** 20 };
/** The clock that stamps files moves in steps no longer than this. */
const TICK_MS = 11;
const COARSE_TICK_MS = 2000;
/** Big files leave this share of a workspace's bytes to small ones, which are more often work. */
const SMALL_FILES_SHARE = 1 / 4;
/** Holes take no room, but they do take time to read. */
const MAX_SPARSENESS = 4;

/** A file whose content is not known to be saved. */
export interface Found {
  path: string;
  stats: Stats;
  previous?: Entry;
  repository?: Repository;
}

const stampOf = ({ ino, ctimeMs }: Stats): string => `${ino}:${ctimeMs}`;

export function isUnchanged(entry: FileEntry, stats: Stats): boolean {
  return entry.size === stats.size && entry.mtime === stats.mtimeMs && entry.stamp === stampOf(stats);
}

function fileEntry(stats: Stats, id: string, heldBy?: FileEntry["heldBy"], size = stats.size): FileEntry {
  // Where times are whole seconds, the file could still change without its stamp changing.
  const isRacy = stats.ctimeMs % 1000 === 0 && Date.now() - stats.ctimeMs < COARSE_TICK_MS;
  const stamp = isRacy || heldBy === "link" ? "" : stampOf(stats);
  const bytes = heldBy ? 0 : diskBytes(stats);
  const [mode, mtime, born] = [
    stats.mode & 0o7777,
    stats.mtimeMs,
    stats.nlink > 1 ? 0 : Math.floor(stats.birthtimeMs),
  ];
  return { kind: "file", id, mode, size, mtime, stamp, born, bytes, heldBy };
}

const gap = (why: GapEntry["why"], { size, mtimeMs }: Stats): GapEntry => ({
  kind: "gap",
  why,
  size,
  mtime: mtimeMs,
});

/** Saves files' content for one scan, within its limits. */
export class ContentSaver {
  private readonly finders = new Map<Repository, Promise<FindCommitted | undefined>>();
  private freeBytes: number | undefined;
  /** Files with one content, such as empty ones, come in runs. */
  private lastId = "";

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly pace: Pace,
    /** What the tree's copies take already. */
    private usedBytes: number,
  ) {}

  /** Finds what git has of these files, and waits until a further write to one would change its stamp. */
  async prepare(files: readonly Found[]): Promise<Map<string, Indexed>> {
    const committed = new Map<string, Indexed>();
    for (const repository of new Set(files.map((file) => file.repository))) {
      if (!repository) continue;
      const own = files.filter((file) => file.repository === repository);
      const bytes = own.reduce((sum, { stats }) => sum + stats.size, 0);
      if (own.length <= NOT_WORTH_ASKING.files && bytes <= NOT_WORTH_ASKING.bytes) continue;
      const finder =
        this.finders.get(repository) ?? openCommitted(repository, this.pace).catch(() => undefined);
      this.finders.set(repository, finder);
      for (const [path, indexed] of (await (await finder)?.(own)) ?? []) committed.set(path, indexed);
    }
    const now = Date.now() + 1;
    const newest = files.reduce(
      (most, { stats }) => (stats.ctimeMs > now ? most : Math.max(most, stats.ctimeMs)),
      0,
    );
    while (Date.now() - newest < TICK_MS && this.store.objects.fileClock() <= newest) await setTimeout(1);
    return committed;
  }

  /** Undefined if the file has gone, and "later" if it could not be finished. Throws if the store fails. */
  keep(file: Found, committed: Indexed | undefined): Entry | Promise<Entry | undefined | "later"> {
    if (committed?.untouched) return fileEntry(file.stats, committed.id, "git");
    return this.copy(file, committed).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOSPC" || error.code === "EDQUOT") return gap("disk-full", file.stats);
      if (error.path?.startsWith(this.store.directory)) throw error;
      return isMissing(error) ? undefined : gap("unreadable", file.stats);
    });
  }

  private async copy({ path, stats, previous }: Found, committed?: Indexed): Promise<Entry | "later"> {
    const { objects } = this.store;
    const { maxFileBytes, maxBytes, minFreeBytes } = this.limits;
    const bytes = diskBytes(stats);
    if (bytes > maxFileBytes || stats.size > MAX_SPARSENESS * maxFileBytes)
      return this.link(path, stats, "too-big");

    const isSmall = stats.size <= SMALL_FILE_BYTES;
    const stops = () => this.pace.msLeft < 0;
    const content = isSmall ? (stats.size > 0 ? readSmallFile(path) : Buffer.alloc(0)) : undefined;
    const id = content ? idOf(content) : committed && (await streamFile(path, stats.size, undefined, stops));
    if (committed && id === committed.id) return fileEntry(stats, committed.id, "git");

    const used = this.usedBytes + bytes - (previous?.kind === "file" ? previous.bytes : 0);
    this.freeBytes ??= objects.freeBytes();
    const isTooMuch = used > maxBytes * (isSmall ? 1 : 1 - SMALL_FILES_SHARE);
    const isFull = this.freeBytes - bytes < minFreeBytes;
    // An empty file takes no room, and nor does a second name for what is stored.
    const isFree = () =>
      id !== undefined &&
      content &&
      (content.length === 0 || (!isTooMuch && objects.has(id, content.length)));
    if ((isTooMuch || isFull) && !isFree()) {
      const why = isTooMuch ? "too-much" : "disk-full";
      return isSmall ? gap(why, stats) : this.link(path, stats, why);
    }
    this.usedBytes = used;
    this.freeBytes -= bytes;
    if (content) {
      if (id !== this.lastId) this.lastId = objects.put(content, id);
      return fileEntry(stats, this.lastId, undefined, content.length);
    }
    const copied = await objects.putFile(path, stats.size, stops);
    return copied === undefined ? "later" : fileEntry(stats, copied);
  }

  private link(path: string, stats: Stats, why: GapEntry["why"]): Entry {
    if (this.limits.noLinks) return gap(why, stats);
    try {
      return fileEntry(stats, this.store.objects.link(path, stats), "link");
    } catch {
      return gap(why, stats);
    }
  }
}
