import { statsOf } from "../files.js";
import { withDetails } from "../git/details.js";
import { handedLimits, type Limits } from "../limits.js";
import type { Pace } from "../pace.js";
import type { Repository, Root, Snapshot } from "../store/entry.js";
import { entryAt } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { scan } from "./scan.js";

/** Adds a path and all below it to a snapshot. False if time ran out. `root.entry` is what was there before. */
export async function capture(store: Store, snapshot: Snapshot, root: Root, most: Limits, pace: Pace) {
  const { path, whole, handed } = root;
  const limits = handed ? handedLimits(most) : most;
  const repositories = new Map<string, Repository>();
  const options = { path, whole, previous: root.entry, marks: true, limits, pace, repositories } as const;
  const { entry, unfinished } = await scan(store, options);
  snapshot.roots.push({ path, entry, whole, handed });
  for (const { root: known } of snapshot.repositories) repositories.delete(known);
  snapshot.repositories.push(...(await withDetails(store, repositories.values())));
  if (unfinished) snapshot.partial = true;
  return !unfinished;
}

/** The workspace's state, with another look at what an earlier snapshot named beside it. */
export async function withRootsOf(
  store: Store,
  now: Snapshot,
  earlier: readonly Root[],
  limits: Limits,
  pace: Pace,
) {
  const snapshot = copyOf(now);
  for (const root of earlier) {
    const isSeen = snapshot.roots.some(({ path, whole }) => path === root.path && whole === root.whole);
    if (!isSeen) await capture(store, snapshot, root, limits, pace);
  }
  return snapshot;
}

export const copyOf = (snapshot: Snapshot): Snapshot => ({
  ...snapshot,
  roots: [...snapshot.roots],
  repositories: [...snapshot.repositories],
});

/** Whether a snapshot says nothing of a path: it lies elsewhere, or in a folder that was left out. */
export function isUnseen({ listings }: Store, snapshot: Snapshot, path: string): boolean {
  const entry = entryAt(listings, snapshot, path);
  if (entry === false) return true;
  const stats = entry?.kind === "gap" && statsOf(path);
  return stats !== false && !(stats?.isFile() && entry?.kind === "gap" && entry.mtime === stats.mtimeMs);
}
