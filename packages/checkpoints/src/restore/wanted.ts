import { hasVanished } from "../calls/losses.js";
import { isOlderThan, seenChanges, stagedIn } from "../calls/summary.js";
import { contains, isWithinAny, statsOf } from "../files.js";
import type { Entry, Snapshot } from "../store/entry.js";
import type { Listings } from "../store/listings.js";
import {
  type Change,
  changesAt,
  changesBetween,
  entryAt,
  gitFolderOf,
  holdsSame,
} from "../store/snapshots.js";
import type { Saved } from "../store/timeline.js";

export interface Selection {
  /** Only what lies at or below these real paths, whether or not the call changed it. */
  paths?: readonly string[];
  /** The versions that were staged, in place of the files' own. */
  staged?: boolean;
}

/** What was at these paths then, and differs now. */
async function changedAt(listings: Listings, then: Snapshot, now: Snapshot, paths: readonly string[]) {
  const changes: Change[][] = [];
  for (const path of paths) {
    const starts = [path, ...then.roots.flatMap((root) => (contains(path, root.path) ? root.path : []))];
    for (const start of new Set(starts)) {
      const [before, after] = [entryAt(listings, then, start), entryAt(listings, now, start)];
      if (before) changes.push(await changesAt(listings, { path: start, before, after: after || undefined }));
    }
  }
  return changes.flat().filter(({ before }) => before);
}

/** What shows that a file under another name is the same one: its content, or its inode. */
const marksOf = (entry: Entry | undefined) =>
  entry?.kind === "file" ? [entry.id, entry.stamp.split(":")[0]] : [];

/** What the call was seen to do, less the arrival of files that taking back would leave nowhere. */
async function observed(listings: Listings, saved: Saved): Promise<Change[]> {
  const { before, checkpoint } = saved;
  const changes = await seenChanges(listings, saved);
  const returning = new Set(changes.flatMap((change) => marksOf(change.before)));
  // What was made or edited outside any call is the user's.
  if (checkpoint.kind === "between") return changes.filter((change) => change.before && hasVanished(change));
  return changes.filter(({ before: was, after: is }) => {
    if (was) return true;
    if (before.partial) return false;
    return (
      is?.kind !== "file" ||
      marksOf(is).some((mark) => returning.has(mark)) ||
      !isOlderThan(is, checkpoint.at)
    );
  });
}

/** With no after-event, later changes cannot be told from the call's, so nothing is removed. */
async function presumed(listings: Listings, saved: Saved, now: Snapshot): Promise<Change[]> {
  const { before, after, targets, stopped, checkpoint } = saved;
  const named = await changedAt(listings, before, now, targets);
  // The call was seen to leave them alone, so any edit since is somebody else's.
  if (checkpoint.changed) return named.filter(hasVanished);
  if (stopped) return named;
  const later = { ...now, roots: [...now.roots, ...(after?.roots ?? [])] };
  const others = (await changesBetween(listings, before, later)).filter(
    (change) => change.before && (targets.length === 0 || !change.after),
  );
  return [...others, ...named];
}

/** The changes that undoing a checkpoint takes back. `now` has been given the roots of its snapshot. */
export async function wantedFor(listings: Listings, saved: Saved, now: Snapshot, selection: Selection = {}) {
  const { paths, staged } = selection;
  const isChosen = paths ? isWithinAny(paths) : () => true;
  if (staged) return stagedIn(listings, saved.before).filter(({ path }) => isChosen(path));
  // A repository that is there now has moved on, and half of an older one would break it.
  const isSafe = ({ path }: Change) => !gitFolderOf(path) || !statsOf(gitFolderOf(path) ?? path);
  const wasNamed = ({ path }: Change) => entryAt(listings, saved.before, path) !== false;
  const seen = (await observed(listings, saved)).filter(
    (change) => isChosen(change.path) && (isSafe(change) || wasNamed(change)),
  );
  if (!paths && seen.length > 0) return seen;
  const guessed = await (paths
    ? changedAt(listings, saved.before, now, paths)
    : presumed(listings, saved, now));
  return [...new Map([...guessed.filter(isSafe), ...seen].map((change) => [change.path, change])).values()];
}

export interface MergedChange extends Change {
  /** Somebody else changed it between two of the calls. */
  shared?: boolean;
}

/** Several checkpoints' changes as one, given oldest first. */
export function merged(lists: readonly Change[][]): MergedChange[] {
  const changes = new Map<string, MergedChange>();
  for (const change of lists.flat()) {
    const earlier = changes.get(change.path);
    const shared = earlier && (earlier.shared || !holdsSame(earlier.after, change.before));
    changes.set(change.path, { ...change, before: (earlier ?? change).before, shared });
  }
  return [...changes.values()];
}
