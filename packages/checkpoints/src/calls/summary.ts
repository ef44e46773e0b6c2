import { dirname, join } from "node:path";
import { type Entry, type FileEntry, listingOf, type Snapshot } from "../store/entry.js";
import type { Listings } from "../store/listings.js";
import { type Change, changesBetween, entryAt, isOfFile } from "../store/snapshots.js";
import type { Checkpoint, Saved } from "../store/timeline.js";

/** The clock that stamps files runs a little behind. */
const CLOCK_LAG_MS = 20;

const sizeOf = (entry: Entry | undefined): number => (entry?.kind === "file" ? entry.size : 0);

export function summaryOf(changes: readonly Change[]): Pick<Checkpoint, "files" | "bytes" | "changed"> {
  const files = changes.filter(isOfFile);
  const added = files.filter(({ before }) => !before).length;
  const deleted = files.filter(({ after }) => !after).length;
  return {
    files: files.length,
    bytes: files.reduce((sum, { before }) => sum + sizeOf(before), 0),
    changed: { added, modified: files.length - added - deleted, deleted },
  };
}

/** What a call was seen to change, or nothing if it has not been compared. */
export async function seenChanges(listings: Listings, { before, after, checkpoint, others }: Saved) {
  const changes = after && checkpoint.changed ? await changesBetween(listings, before, after) : [];
  const notOwn = new Set(others);
  return changes.filter(({ path }) => !notOwn.has(path));
}

/** How much lies at these paths. */
export function sizeAt(listings: Listings, snapshot: Snapshot, paths: readonly string[]) {
  const size = { files: 0, bytes: 0 };
  for (const path of paths.slice(0, 1000)) {
    const entry = entryAt(listings, snapshot, path) || undefined;
    size.files += listingOf(entry)?.count ?? 1;
    size.bytes += listingOf(entry)?.bytes ?? sizeOf(entry);
  }
  return size;
}

/** Whether a file under a new name is older than the call, which therefore only brought it here. */
export const isOlderThan = ({ born }: FileEntry, at: number): boolean => born > 0 && born < at - CLOCK_LAG_MS;

/** The added paths whose folder is not itself new. */
export function outermostAdded(changes: readonly Change[]): Change[] {
  const added = changes.filter(({ before }) => !before);
  const paths = new Set(added.map(({ path }) => path));
  return added.filter(({ path }) => !paths.has(dirname(path)));
}

/** Files that now hold what another path held, and lost. */
export function movesIn(changes: readonly Change[]): { from: string; to: string }[] {
  const sources = new Map<string, string>();
  for (const { path, before } of changes)
    if (before?.kind === "file" && before.size > 0) sources.set(before.id, path);
  return changes.flatMap(({ path, after }) => {
    const from = after?.kind === "file" ? sources.get(after.id) : undefined;
    return from && from !== path ? { from, to: path } : [];
  });
}

/** Each staged version as a change to its file. */
export function stagedIn(listings: Listings, { repositories }: Snapshot): Change[] {
  return repositories.flatMap(({ root, staged }) =>
    [...listings.all(staged)].map(([name, before]) => ({ path: join(root, name), before })),
  );
}

/** The staged versions that were not in their file, and have left the index. */
export function unstagedSince(listings: Listings, before: Snapshot, after: Snapshot): string[] {
  return before.repositories.flatMap(({ root, staged }) => {
    const now = after.repositories.find((each) => each.root === root)?.staged;
    return [...listings.differing(staged, now)].flatMap(([name, was]) => {
      const file = was?.kind === "file" && entryAt(listings, before, join(root, name));
      return was?.kind !== "file" || (file && file.kind === "file" && file.id === was.id)
        ? []
        : join(root, name);
    });
  });
}
