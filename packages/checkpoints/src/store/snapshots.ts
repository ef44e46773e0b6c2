import { childOf, contains, namesBetween } from "../files.js";
import { Pace } from "../pace.js";
import { type Entry, type GapEntry, gapOf, listingOf, type Repository, type Snapshot } from "./entry.js";
import type { Listings } from "./listings.js";

/** One path that differs. What is inside an added or deleted folder has changes of its own. */
export interface Change {
  path: string;
  before?: Entry;
  after?: Entry;
}

/** Whether two entries hold the same, leaving aside times and what is inside a folder. */
export function holdsSame(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.kind === "file" && b?.kind === "file")
    return a.id === b.id && a.mode === b.mode && (a.heldBy !== "link" || a.mtime === b.mtime);
  if (a?.kind === "folder" && b?.kind === "folder") return a.mode === b.mode;
  if (a?.kind === "symlink" && b?.kind === "symlink") return a.target === b.target;
  return a === undefined && b === undefined;
}

/** The entry at a path, or the gap that it lies in. `false` for a path that the snapshot is not about. */
export function entryAt(listings: Listings, { roots }: Snapshot, path: string): Entry | undefined | false {
  const root = roots.findLast((each) => contains(each.path, path));
  if (!root) return false;
  let { entry } = root;
  for (const name of namesBetween(root.path, path)) {
    if (entry?.kind === "gap") break;
    if (name === ".git" && !root.whole) return false;
    entry = listings.get(listingOf(entry), name);
  }
  return entry;
}

/** Parents come before their children. Nothing is said of what either side has not seen. */
export async function changesAt(listings: Listings, start: Change): Promise<Change[]> {
  const pace = new Pace();
  const changes: Change[] = [];
  const pending = [start];
  for (const change of pending) {
    const { path, before, after } = change;
    const isEmptied = before?.kind === "gap" && before.size && after?.kind === "file" && after.size === 0;
    if (before?.kind === "gap" && after && !isEmptied) continue;
    if (before?.kind === "folder" && after?.kind === "gap") continue;
    if (!holdsSame(before, after)) changes.push(change);
    for (const [name, was, is] of listings.differing(listingOf(before), listingOf(after)))
      pending.push({ path: childOf(path, name), before: was, after: is });
    if (pace.needsRest) await pace.rest();
  }
  return changes;
}

/** Those whose `.git` folder lay in the workspace, and is no longer there. */
function goneRepositories(from: Snapshot, to: Snapshot): Repository[] {
  const workspace = from.roots[0]?.path;
  return from.repositories.filter(
    ({ root, gitDir }) =>
      workspace !== undefined &&
      contains(workspace, root) &&
      gitDir === childOf(root, ".git") &&
      !to.repositories.some((other) => other.root === root),
  );
}

/** The `.git` folder that a path is, or lies in. */
export const gitFolderOf = (path: string): string | undefined => /^.*?[\\/]\.git(?=[\\/]|$)/.exec(path)?.[0];

/** What differs in the roots that both snapshots have. */
export async function changesBetween(listings: Listings, from: Snapshot, to: Snapshot): Promise<Change[]> {
  const changes = new Map<string, Change>();
  for (const repository of goneRepositories(from, to)) {
    const before: Entry = repository.copy ?? { kind: "gap", why: "repository" };
    for (const change of await changesAt(listings, { path: repository.gitDir, before }))
      changes.set(change.path, change);
  }
  for (const { path, entry, whole } of from.roots) {
    const other = to.roots.findLast((root) => root.path === path && root.whole === whole);
    if (!other) continue;
    for (const change of await changesAt(listings, { path, before: entry, after: other.entry }))
      changes.set(change.path, change);
  }
  return [...changes.values()];
}

/** What is not saved at or below a path, leaving out what can be made again. */
export function* gapsIn(
  listings: Listings,
  path: string,
  entry: Entry | undefined,
): Generator<{ path: string; why: GapEntry["why"] }> {
  const why = gapOf(entry);
  if (why) yield { path, why };
  if (entry?.kind !== "folder" || entry.listing.gaps === 0) return;
  for (const [name, child] of listings.all(entry.listing))
    yield* gapsIn(listings, childOf(path, name), child);
}

/** A change that people count: not a folder's own, nor of something that is made again. A `.git` counts as one. */
export function isOfFile({ path, before, after }: Change): boolean {
  const gitFolder = gitFolderOf(path);
  if (gitFolder) return gitFolder === path;
  const counts = (entry?: Entry) =>
    entry !== undefined && entry.kind !== "folder" && !(entry.kind === "gap" && entry.why === "remade");
  return counts(before) || counts(after);
}
