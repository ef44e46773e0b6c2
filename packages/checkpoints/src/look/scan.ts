import { readlinkSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { childOf, contains, isMissing, nameFrom, namesBetween, namesIn, native, statsOf } from "../files.js";
import { repositoryAround, repositoryAt } from "../git/repository.js";
import type { Limits } from "../limits.js";
import type { Pace } from "../pace.js";
import { type Entry, isSame, listingOf, type Repository } from "../store/entry.js";
import type { Store } from "../store/store.js";
import { ContentSaver, type Found, isUnchanged, SMALL_FILE_BYTES } from "./keep.js";
import { type Marks, withMarks } from "./marks.js";
import { isRemade } from "./remade.js";
import type { Watch } from "./watch.js";

const BATCH = 10_000;
/** A folder that is covered stays so while it grows by no more than this between two looks. */
const ORDINARY_GROWTH = 1000;
const SETTINGS_FOLDER = /^(?:\..*|Library|AppData|snap)$/;

export interface ScanOptions {
  path: string;
  previous?: Entry;
  marks: Marks;
  limits: Limits;
  pace: Pace;
  /** By top folder. Those that the scan meets are added. */
  repositories: Map<string, Repository>;
  /** Folders where git may have lost what it was trusted with. */
  doubted?: readonly string[];
  /** Takes `.git` folders too, and leaves nothing to git. */
  whole?: boolean;
  isHome?: boolean;
  watch?: Watch;
}

export interface Scanned {
  entry?: Entry;
  /** What there was no time for. It stays as it was in `previous`. */
  unfinished?: Marks;
  /** Files that can change with no event in their folder, since they have another name. */
  unwatchable: string[];
}

/** Where an entry goes. */
interface Place {
  path: string;
  name: string;
  previous?: Entry;
  repository?: Repository;
  parent: { changes: Map<string, Entry | undefined> };
}

interface Visit extends Place {
  stats: Stats;
  marks: Marks;
  changes: Map<string, Entry | undefined>;
}

/** Brings a stored tree up to date with the disk, shallow folders first. It reads only files that have changed. */
class Scan {
  private readonly result: Scanned = { unwatchable: [] };
  private readonly waiting: Visit[] = [];
  private readonly entered: Visit[] = [];
  private readonly saver: ContentSaver;
  private readonly bigFiles: (Place & Found)[] = [];
  private readonly files: (Place & Found)[] = [];
  private count: number;
  /** A batch is saved while the next is found, so that git works beside us. */
  private keeping: Promise<void> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly options: ScanOptions,
  ) {
    const listing = listingOf(options.previous);
    this.count = listing?.count ?? 0;
    this.saver = new ContentSaver(store, options.limits, options.pace, listing?.bytes ?? 0);
  }

  async run(): Promise<Scanned> {
    const { path, previous, marks, pace, whole, repositories } = this.options;
    const parent = { changes: new Map<string, Entry | undefined>([["", previous]]) };
    const around = whole || !statsOf(path)?.isDirectory() ? undefined : repositoryAround(path);
    if (around && !repositories.has(around.root)) repositories.set(around.root, around);
    this.examine(
      { path, name: "", previous, parent, repository: around && repositories.get(around.root) },
      marks,
    );
    for (const visit of this.waiting) {
      if (this.isLate) this.postpone(visit.path, visit.marks);
      else await this.enter(visit);
    }
    await this.keepBatch();
    await this.keeping;
    await this.keep(this.bigFiles.sort((a, b) => a.stats.size - b.stats.size));
    for (const visit of this.entered.reverse()) {
      const listing = this.store.listings.update(listingOf(visit.previous), visit.changes);
      this.set(visit, { kind: "folder", mode: visit.stats.mode & 0o7777, listing });
      if (pace.needsRest) await pace.rest();
    }
    return { ...this.result, entry: parent.changes.get("") };
  }

  private get isLate(): boolean {
    return this.options.pace.msLeft < 0;
  }

  private set({ parent, name, previous }: Place, entry: Entry | undefined): void {
    if (!isSame(previous, entry)) parent.changes.set(name, entry);
  }

  private postpone(path: string, marks: Marks = true): void {
    this.result.unfinished = withMarks(this.result.unfinished, namesBetween(this.options.path, path), marks);
  }

  private examine(place: Place, marks: Marks): void {
    const { path, previous } = place;
    try {
      const stats = this.store.excluded.includes(path) ? undefined : statsOf(path);
      if (stats?.isFile()) this.examineFile(place, stats);
      else if (stats?.isDirectory()) {
        const known = previous?.kind === "folder" ? marks : true;
        this.waiting.push({ ...place, stats, marks: known, changes: new Map() });
      } else if (stats?.isSymbolicLink()) {
        this.set(place, { kind: "symlink", target: nameFrom(readlinkSync(native(path), "buffer")) });
      } else this.set(place, undefined);
    } catch (error) {
      this.set(place, isMissing(error) ? undefined : { kind: "gap", why: "unreadable" });
    }
  }

  private examineFile(place: Place, stats: Stats): void {
    const { path, previous } = place;
    if (stats.nlink > 1) this.result.unwatchable.push(path);
    if (previous?.kind === "file" && isUnchanged(previous, stats)) {
      if (previous.heldBy !== "git" || !this.options.doubted?.some((folder) => contains(folder, path)))
        return;
    }
    const { name, repository, parent } = place;
    const found = { path, name, previous, repository, parent, stats };
    (stats.size > SMALL_FILE_BYTES ? this.bigFiles : this.files).push(found);
  }

  /** The names in a folder, or undefined once it has been set down as a gap or as gone. */
  private async read(visit: Visit): Promise<string[] | undefined> {
    const { path, name, previous, stats } = visit;
    const { limits, isHome, watch, path: top } = this.options;
    const leave = (entry?: Entry) => void this.set(visit, entry);
    if (isHome && dirname(path) === top && SETTINGS_FOLDER.test(name))
      return leave({ kind: "gap", why: "hidden" });
    if (path !== top && isRemade(path, [])) return leave({ kind: "gap", why: "remade" });
    const known = listingOf(previous)?.count;
    const left = limits.maxEntries - this.count;
    const room = known === undefined ? left : known + Math.max(left, ORDINARY_GROWTH);
    if (previous?.kind === "gap" && previous.mtime === stats.mtimeMs && (previous.size ?? 0) > room)
      return undefined;
    // The last of the room is not worth reading every remaining folder for.
    if (known === undefined && left < limits.maxEntries / 100) return leave({ kind: "gap", why: "too-many" });
    watch?.add(path, stats);
    try {
      const names = await namesIn(path, stats);
      if (path !== top && isRemade(path, names)) return leave({ kind: "gap", why: "remade" });
      if (names.length <= room) return names;
      return leave({ kind: "gap", why: "too-many", size: names.length, mtime: stats.mtimeMs });
    } catch (error) {
      return leave(isMissing(error) ? undefined : { kind: "gap", why: "unreadable" });
    }
  }

  private async enter(visit: Visit): Promise<void> {
    const { listings } = this.store;
    const { pace, whole, repositories } = this.options;
    const { marks } = visit;
    const names = marks === true ? await this.read(visit) : [...marks.keys()];
    if (!names) return;
    const listing = listingOf(visit.previous);
    const known = marks === true || marks.size > 64 ? listings.all(listing) : undefined;
    const found =
      !whole && !repositories.has(visit.path) && names.includes(".git") && repositoryAt(visit.path);
    if (found) repositories.set(visit.path, found);
    const repository = repositories.get(visit.path) ?? visit.repository;
    this.entered.push(visit);

    for (const name of names) {
      if (name === ".git" && !whole) continue;
      const path = childOf(visit.path, name);
      const previous = known ? known.get(name) : listings.get(listing, name);
      const below = marks === true || (marks.get(name) ?? true);
      known?.delete(name);
      if (!previous) this.count++;
      if (this.isLate) this.postpone(path, below);
      else this.examine({ path, name, previous, repository, parent: visit }, below);
      if (this.files.length >= BATCH) await this.keepBatch();
      if (pace.needsRest) await pace.rest();
    }
    for (const name of (marks === true && known?.keys()) || []) visit.changes.set(name, undefined);
  }

  private async keepBatch(): Promise<void> {
    await this.keeping;
    this.keeping = this.keep(this.files.splice(0));
    // Its failure is thrown where it is next awaited.
    this.keeping.catch(() => {});
  }

  private async keep(files: readonly (Place & Found)[]): Promise<void> {
    const { pace } = this.options;
    const committed = this.isLate ? undefined : await this.saver.prepare(files);
    for (const file of files) {
      const indexed = committed?.get(file.path);
      const hasTime = committed && (indexed?.untouched || !this.isLate);
      const kept = hasTime ? this.saver.keep(file, indexed) : "later";
      const entry = kept instanceof Promise ? await kept : kept;
      if (entry === "later") this.postpone(file.path);
      else this.set(file, entry);
      if (pace.needsRest) await pace.rest();
    }
  }
}

export const scan = (store: Store, options: ScanOptions): Promise<Scanned> => new Scan(store, options).run();
