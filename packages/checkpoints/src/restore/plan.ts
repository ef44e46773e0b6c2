import { dirname } from "node:path";
import { contains, realPath } from "../files.js";
import { capture, isUnseen } from "../look/capture.js";
import { Pace } from "../pace.js";
import { type FolderEntry, GAP_REASONS, type Snapshot } from "../store/entry.js";
import { entryAt, gapsIn, holdsSame } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { fromGit } from "./content.js";
import type { Failure, Step } from "./step.js";
import type { MergedChange } from "./wanted.js";

export interface Plan {
  /** Parents come before their children. */
  steps: Step[];
  failed: Failure[];
}

const NEW_FOLDER = { kind: "folder", mode: 0o755, listing: { id: "", count: 0, bytes: 0, gaps: 0 } } as const;

const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);

/** Throws if something in the way is not saved. */
function checkSaved({ listings }: Store, now: Snapshot, { path, current, wanted }: Step): void {
  if (current?.kind === "folder" && (!wanted || wanted.kind === "folder")) return;
  const gap = [...gapsIn(listings, path, current)].find(({ why }) => why !== "linked");
  const repository = now.repositories.find(({ commonDir }) => contains(path, commonDir));
  const problem = gap
    ? `${gap.path} cannot be saved, as ${GAP_REASONS[gap.why]}`
    : repository && `${path} is a repository`;
  if (problem)
    throw new Error(`Nothing was restored, since it would overwrite what is not saved: ${problem}.`);
}

/** Works out how to take changes back, and adds all that it would touch to `now`. No file of the user's changes. */
export async function planRestore(
  store: Store,
  changes: MergedChange[],
  then: Snapshot[],
  now: Snapshot,
): Promise<Plan> {
  const { listings, objects, limits } = store;
  const pace = new Pace();
  const steps = new Map<string, Step>();
  const failed: Failure[] = [];
  const checkedFolders = new Set<string>();

  /** A link or a file that has taken a folder's place is displaced, never written through. */
  function makeWayTo(path: string): void {
    const folder = dirname(path);
    if (checkedFolders.has(folder) || steps.has(folder) || folder === path) return;
    checkedFolders.add(folder);
    const current = entryAt(listings, now, folder);
    if (current === false || current?.kind === "folder" || current?.kind === "gap") return;
    const saved = then
      .map((each) => entryAt(listings, each, folder))
      .find((each): each is FolderEntry => !!each && each.kind === "folder");
    makeWayTo(folder);
    steps.set(folder, { path: folder, current, wanted: saved ?? NEW_FOLDER });
  }

  for (const { path, before: wanted, after: left, shared } of changes.toSorted(byPath)) {
    if (pace.needsRest) await pace.rest();
    if (wanted?.kind === "gap") {
      if (wanted.why !== "remade")
        failed.push({ path, reason: `it was not saved: ${GAP_REASONS[wanted.why]}` });
      continue;
    }
    if (!wanted && left?.kind === "gap") continue;
    const isInNewFolder =
      steps.get(dirname(path))?.wanted && steps.get(dirname(path))?.current?.kind !== "folder";
    if (!isInNewFolder && isUnseen(store, now, path))
      await capture(store, now, { path, whole: true }, limits, pace);
    const top = now.roots.findLast((root) => contains(root.path, path))?.path ?? path;
    if (top !== now.roots[0]?.path && realPath(dirname(top)) !== dirname(top)) {
      failed.push({ path, reason: "a link has taken the place of a folder above it" });
      continue;
    }
    const current = entryAt(listings, now, path) || undefined;
    // What the call made is removed only while it is as the call left it.
    if (holdsSame(current, wanted) || (!wanted && !holdsSame(current, left))) continue;
    if (wanted) makeWayTo(path);
    const isWork = current && (current.kind !== "folder" || (wanted && wanted.kind !== "folder"));
    const isNewer = isWork && (shared || (left?.kind !== "gap" && !holdsSame(current, left)));
    steps.set(path, { path, current, wanted, isNewer });
  }

  const files = [...steps.values()].flatMap(({ wanted }) => (wanted?.kind === "file" ? wanted : []));
  for await (const { id, content } of fromGit(store, files, [...then, now])) {
    objects.put(content, id);
    if (pace.needsRest) await pace.rest();
  }
  for (const step of steps.values()) {
    const { path, wanted } = step;
    if (wanted?.kind === "file" && !objects.holds(wanted)) {
      const reasons = {
        git: "git no longer has it",
        link: "it was too big to copy, and has been written to since",
      };
      failed.push({ path, reason: wanted.heldBy ? reasons[wanted.heldBy] : "its saved copy is missing" });
      steps.delete(path);
    } else checkSaved(store, now, step);
  }
  return { steps: [...steps.values()].sort(byPath), failed };
}
