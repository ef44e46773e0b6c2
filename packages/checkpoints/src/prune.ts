import { rm } from "node:fs/promises";
import { join } from "node:path";
import { ownNames, parsed, replaceFile, statsOf, textIn } from "./files.js";
import { DAY_MS } from "./limits.js";
import { headFrom, headPath } from "./look/workspace.js";
import { Pace } from "./pace.js";
import type { Entry, Listing, Snapshot } from "./store/entry.js";
import { firstFormatCheckpoints } from "./store/first-format.js";
import { DamagedHistory } from "./store/listings.js";
import { changesBetween } from "./store/snapshots.js";
import type { Store } from "./store/store.js";
import type { Saved } from "./store/timeline.js";

const INTERVAL_MS = 3600_000;
/** Pruning is due early once this share of the limit has been added. */
const ADDED_SHARE = 1 / 20;
/** An object this new may belong to a save that is still under way, in any process. */
const GRACE_MS = 10 * 60_000;

interface Pruned {
  at: number;
  /** Checkpoints of the last day that went with the only copy of something, which nobody has been told of. */
  untold: string[];
}

const statePath = ({ directory }: Store) => join(directory, "pruned.json");
const stateOf = (store: Store) => parsed<Pruned>(textIn(statePath(store)));
const setState = (store: Store, state: Pruned) => replaceFile(statePath(store), JSON.stringify(state));

export function isPruningDue(store: Store): boolean {
  const state = stateOf(store);
  if (!state) setState(store, { at: store.now(), untold: [] });
  const isStale = state !== undefined && Math.abs(store.now() - state.at) > INTERVAL_MS;
  return isStale || store.objects.addedBytes > store.limits.maxTotalBytes * ADDED_SHARE;
}

export function takeUntold(store: Store): string[] {
  const state = stateOf(store);
  if (state?.untold.length) setState(store, { ...state, untold: [] });
  return state?.untold ?? [];
}

/** The objects that are in use, and the disk that they take. */
class Marker {
  readonly marked = new Set<string>();
  bytes = 0;
  private added: string[] = [];

  constructor(
    private readonly store: Store,
    private readonly pace: Pace,
  ) {}

  /** Marks all that these need, unless that takes the total past `limit`. */
  async take(snapshots: Snapshot[], packs: string[], limit: number, countsLinks: boolean): Promise<boolean> {
    const { bytes } = this;
    this.added = [];
    const listings = snapshots.flatMap(({ repositories }) =>
      repositories.flatMap(({ staged }) => staged ?? []),
    );
    const visit = (entry: Entry | undefined) => {
      if (entry?.kind === "folder") listings.push(entry.listing);
      else if (entry?.kind === "file" && entry.heldBy !== "git")
        this.mark(entry.id, countsLinks || !entry.heldBy);
    };
    for (const { entry } of snapshots.flatMap(({ roots }) => roots)) visit(entry);
    for (const { copy } of snapshots.flatMap(({ repositories }) => repositories)) visit(copy);
    for (const id of packs) this.mark(id);
    for (const listing of listings) {
      const node = this.mark(listing.id) ? this.nodeOf(listing) : undefined;
      if (node && "parts" in node) listings.push(...node.parts);
      else for (const [, entry] of node?.entries ?? []) visit(entry);
      if (this.pace.needsRest) await this.pace.rest();
    }
    if (this.bytes <= limit || this.bytes === bytes) return true;
    for (const id of this.added) this.marked.delete(id);
    this.bytes = bytes;
    return false;
  }

  private nodeOf(listing: Listing) {
    try {
      return this.store.listings.node(listing);
    } catch (error) {
      // Any other failure ends the pruning, since what could not be read may still be needed.
      if (error instanceof DamagedHistory) return undefined;
      throw error;
    }
  }

  private mark(id: string, counts = true): boolean {
    if (this.marked.has(id)) return false;
    this.marked.add(id);
    this.added.push(id);
    const stats = counts ? statsOf(this.store.objects.pathOf(id)) : undefined;
    // A hard link takes no room while the file has its own name too.
    if (stats?.nlink === 1) this.bytes += stats.blocks * 512;
    return true;
  }
}

async function heldOnlyCopy(
  { listings }: Store,
  { before, after }: Saved,
  kept: Set<string>,
): Promise<boolean> {
  const nothing = { ...before, roots: before.roots.map((root) => ({ ...root, entry: undefined })) };
  const changes = await changesBetween(listings, before, after ?? nothing).catch(() => []);
  return changes.some(({ before: was }) => was?.kind === "file" && was.heldBy !== "git" && !kept.has(was.id));
}

async function sweep(
  folder: string,
  isKept: (name: string) => boolean,
  before: number,
  pace: Pace,
): Promise<void> {
  for (const name of ownNames(folder)) {
    const path = join(folder, name);
    if (!isKept(name) && (statsOf(path)?.ctimeMs ?? before) < before)
      await rm(path, { recursive: true, force: true });
    if (pace.needsRest) await pace.rest();
  }
}

/** Drops the checkpoints that are past the limits, and then the objects that nothing needs. */
export async function prune(store: Store): Promise<void> {
  const { timeline, objects, limits, directory } = store;
  const now = store.now();
  const pace = new Pace();
  objects.addedBytes = 0;
  setState(store, { at: now, untold: stateOf(store)?.untold ?? [] });

  const marker = new Marker(store, pace);
  for (const folder of timeline.workspaceFolders()) {
    const path = headPath(folder);
    const head = headFrom(textIn(path));
    if (now - (statsOf(path)?.mtimeMs ?? now) > limits.maxAgeMs) await rm(path, { force: true });
    else if (head) await marker.take([head.snapshot], [], Number.POSITIVE_INFINITY, true);
  }

  const isRecent = ({ checkpoint }: Saved) => now - checkpoint.at < DAY_MS;
  const mayHoldLoss = (saved: Saved) =>
    isRecent(saved) && (saved.lost || saved.checkpoint.changed?.deleted !== 0);
  const saves = (await timeline.all()).sort((a, b) => Number(mayHoldLoss(b)) - Number(mayHoldLoss(a)));
  const dropped: Saved[] = [];
  let kept = 0;
  for (const saved of saves) {
    const snapshots = saved.after ? [saved.before, saved.after] : [saved.before];
    const packs = saved.commits.map(({ pack }) => pack);
    const fits = kept < limits.maxCheckpoints && now - saved.checkpoint.at <= limits.maxAgeMs;
    if (fits && (await marker.take(snapshots, packs, limits.maxTotalBytes, !isRecent(saved)))) kept++;
    else dropped.push(saved);
  }

  const untold: string[] = [];
  for (const saved of dropped.filter(isRecent)) {
    if (saved.commits.length > 0 || (await heldOnlyCopy(store, saved, marker.marked)))
      untold.push(`${saved.checkpoint.id} (${saved.checkpoint.cause.slice(0, 60)})`);
  }
  if (untold.length > 0) setState(store, { at: now, untold: [...(stateOf(store)?.untold ?? []), ...untold] });
  for (const saved of dropped) timeline.remove(saved);
  for (const { id, at } of firstFormatCheckpoints(directory))
    if (now - at > limits.maxAgeMs) await rm(join(directory, id), { recursive: true, force: true });

  for (const prefix of ownNames(objects.folder))
    await sweep(
      join(objects.folder, prefix),
      (name) => marker.marked.has(prefix + name),
      now - GRACE_MS,
      pace,
    );
  const folders = timeline.workspaceFolders().flatMap((folder) => [folder, join(folder, "open")]);
  for (const folder of [...folders, join(directory, "timeline"), join(directory, "markers"), directory])
    await sweep(folder, (name) => !name.endsWith(".partial"), now - GRACE_MS, pace);
}
