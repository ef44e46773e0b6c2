import { hasVanished } from "../calls/losses.js";
import { noteInterval } from "../calls/save.js";
import { summaryOf, unstagedSince } from "../calls/summary.js";
import { randomName } from "../files.js";
import { restoreCommits, type SavedRef } from "../git/commits.js";
import { withRootsOf } from "../look/capture.js";
import type { Workspace } from "../look/workspace.js";
import { Pace } from "../pace.js";
import type { Snapshot } from "../store/entry.js";
import { type Change, changesBetween } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import type { Checkpoint, Saved } from "../store/timeline.js";
import { carryOut } from "./carry-out.js";
import { planRestore } from "./plan.js";
import type { Failure } from "./step.js";
import { merged, type Selection, wantedFor } from "./wanted.js";

export interface Restored {
  /** Of several, the oldest. */
  checkpoint: Checkpoint;
  /** The paths that were written. Those that were still as saved are left out. */
  paths: string[];
  /** What the call had made, and is taken away again. */
  removed: string[];
  /** Those of both that held changes made since, or between the calls. `displacedInto` has those. */
  newer: string[];
  failed: Failure[];
  /** The checkpoint that undoes this restore, if it changed anything. */
  displacedInto?: string;
  /** Branches and stashes whose commits are back in the repository, for the user to name again. */
  refs: SavedRef[];
  /** Files that had another version staged, which the `staged` option restores. */
  staged: string[];
}

/** Looks at the workspace with no hurry, and at all else that these checkpoints hold. */
export function lookFor<Result>(
  store: Store,
  workspace: Workspace,
  saves: readonly Saved[],
  work: (now: Snapshot) => Promise<Result>,
): Promise<Result> {
  const pace = new Pace();
  return workspace.look({ pace, catchesUp: true }, async (tree, last) => {
    await noteInterval(store, workspace.path, tree, last);
    const roots = saves
      .flatMap(({ before }) => before.roots)
      .filter(({ path, whole }) => whole || path !== workspace.path);
    return work(await withRootsOf(store, tree, roots, store.limits, pace));
  });
}

export async function changesToUndo(
  store: Store,
  saves: readonly Saved[],
  now: Snapshot,
  selection?: Selection,
) {
  const lists: Change[][] = [];
  // In a session that reports its calls' ends, one that was stopped and has none never ran.
  const reportsEnds = saves.some(({ checkpoint }) => checkpoint.changed);
  for (const saved of saves) {
    const neverRan = reportsEnds && saved.stopped && !saved.checkpoint.changed;
    const wanted = await wantedFor(store.listings, saved, now, selection);
    lists.push(neverRan ? wanted.filter(hasVanished) : wanted);
  }
  return merged(lists);
}

/** Undoes one workspace's checkpoints, given oldest first. The restore is saved and compared as a call is. */
export async function restoreSaves(
  store: Store,
  workspace: Workspace,
  saves: readonly [Saved, ...Saved[]],
  cause: string,
  selection: Selection = {},
): Promise<Restored> {
  const { timeline, listings, objects } = store;
  const [first] = saves;
  const { plan, own, staged } = await lookFor(store, workspace, saves, async (now) => {
    const then = saves.map(({ before }) => before);
    const plan = await planRestore(store, await changesToUndo(store, saves, now, selection), then, now);
    const key = randomName();
    const undoes = saves.map(({ checkpoint }) => checkpoint.id);
    const about = { kind: "restore", workspace: workspace.path, cause, undoes, files: 0, bytes: 0 } as const;
    const inPart = selection.paths || selection.staged || plan.failed.length > 0 ? true : undefined;
    const checkpoint: Checkpoint = { ...timeline.stamp(key, now), ...about, inPart };
    const own: Saved = { checkpoint, key, before: now, targets: [], stated: [], commits: [] };
    if (plan.steps.length > 0) timeline.keepOpen(own);
    return { plan, own, staged: selection.staged ? [] : unstagedSince(listings, first.before, now) };
  });

  const done = await carryOut(objects, plan.steps, plan.failed);
  if (plan.steps.length > 0) {
    const pace = new Pace();
    await workspace.look({ pace, catchesUp: true }, async (tree) => {
      const after = await withRootsOf(store, tree, own.before.roots.slice(1), store.limits, pace);
      const summary = summaryOf(await changesBetween(listings, own.before, after));
      timeline.close({ ...own, after, checkpoint: { ...own.checkpoint, ...summary } }, done.length > 0);
    });
  }
  const refs: SavedRef[] = [];
  for (const commits of selection.paths ? [] : saves.flatMap((saved) => saved.commits)) {
    const gone = await restoreCommits(objects, commits).catch((error: Error) => {
      plan.failed.push({ path: commits.gitDir, reason: error.message });
      return [];
    });
    refs.push(...gone.filter(({ commit }) => !refs.some((ref) => ref.commit === commit)));
  }
  return {
    checkpoint: first.checkpoint,
    paths: done.flatMap(({ path, wanted }) => (wanted ? path : [])),
    removed: done.flatMap(({ path, wanted }) => (wanted ? [] : path)),
    newer: done.flatMap(({ path, isNewer }) => (isNewer ? path : [])),
    failed: plan.failed,
    displacedInto: done.length > 0 ? own.checkpoint.id : undefined,
    refs,
    staged,
  };
}
