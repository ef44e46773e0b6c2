import { join, resolve } from "node:path";
import type { Checkpoints } from "@clawsentry/engine";
import { compareCall } from "./calls/compare.js";
import { keyOf, noteInterval, saveCall, scopeOf } from "./calls/save.js";
import { type Coverage, coverageOf, headsOf } from "./coverage.js";
import { realPath } from "./files.js";
import { DEFAULT_LIMITS, type Limits } from "./limits.js";
import { Workspaces } from "./look/workspaces.js";
import { Pace } from "./pace.js";
import { isPruningDue, prune, takeUntold } from "./prune.js";
import type { Restored } from "./restore/restore.js";
import { Listings } from "./store/listings.js";
import { Objects } from "./store/objects.js";
import type { Store } from "./store/store.js";
import { type Checkpoint, Timeline } from "./store/timeline.js";
import { type Diff, type RestoreOptions, UndoHistory } from "./undo-history.js";

export interface CheckpointOptions {
  /** Where the history is kept. */
  directory: string;
  /** Other files and folders that are never saved, such as the guard's own state. */
  exclude?: readonly string[];
  limits?: Partial<Limits>;
  now?: () => number;
}

export interface CheckpointStore extends Required<Checkpoints> {
  /** Newest first: those of the workspaces that hold `folder`, or all. */
  list(folder?: string): Promise<Checkpoint[]>;
  /** Looks at the workspace that holds `folder`, so that work lost since its last call gets a checkpoint. */
  refresh(folder: string): Promise<void>;
  /** The newest call or restore there that changed something. */
  last(folder: string): Promise<Checkpoint | undefined>;
  /** What the call changed, with secrets redacted. */
  diff(id: string): Promise<Diff>;
  /** Takes back what the call changed. Throws, with nothing changed, if what is in the way cannot be saved. */
  restore(id: string, options?: RestoreOptions): Promise<Restored>;
  /** Takes back what all of a session's calls changed, with a result for each of its workspaces. */
  restoreSession(sessionId: string): Promise<Restored[]>;
  /** For the workspaces that hold `folder`, innermost first, or all. */
  coverage(folder?: string): Coverage[];
  /** Applies the limits now. That also happens by itself. */
  prune(): Promise<void>;
  /** Waits for work under way, and stops watching. Nothing here keeps a process alive without it. */
  close(): Promise<void>;
}

/** Work aims to end this far into its time, since writing down its result takes time too. */
const WORKING_SHARE = 0.9;

class OutOfTime extends Error {}

/** Rejects after `ms`. The work goes on, so that the next call finds it done. */
function within<Result>(ms: number, work: (pace: Pace) => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const late = () =>
      reject(new OutOfTime(`saving takes more than ${Math.max(0, Math.round(ms / 100)) / 10} s`));
    const timer = setTimeout(late, Math.max(0, ms));
    work(new Pace(ms * WORKING_SHARE))
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

export function createCheckpoints(options: CheckpointOptions): CheckpointStore {
  const directory = realPath(resolve(options.directory));
  const { now = Date.now, exclude = [] } = options;
  const objects = new Objects(join(directory, "objects"));
  const store: Store = {
    directory,
    objects,
    listings: new Listings(objects),
    timeline: new Timeline(directory, now),
    limits: { ...DEFAULT_LIMITS, ...options.limits },
    excluded: [directory, ...exclude.map((path) => realPath(resolve(path)))],
    now,
  };
  const workspaces = new Workspaces(store, (workspace, pace) =>
    workspace.look({ pace, catchesUp: true }, (tree, last) =>
      noteInterval(store, workspace.path, tree, last),
    ),
  );
  const undoHistory = new UndoHistory(store, workspaces);
  const msUntil = (deadline = Number.POSITIVE_INFINITY, most = store.limits.maxSaveMs) =>
    Math.min(most, deadline - Date.now());

  let pruning: Promise<void> | undefined;
  function pruneOnce(): Promise<void> {
    pruning ??= prune(store).finally(() => (pruning = undefined));
    return pruning;
  }

  return {
    async save(request) {
      const path = realPath(request.workspace);
      const scope = scopeOf(path, request.call.home, request.isProject);
      const waits =
        request.wholeBy !== undefined &&
        (await workspaces.fits(path, scope, new Pace(msUntil(request.deadline))));
      const ms = waits ? msUntil(request.wholeBy, store.limits.maxWholeSaveMs) : msUntil(request.deadline);
      try {
        const result = await within(ms, (pace) =>
          workspaces.use(path, (workspace) => {
            workspace.scope = scope;
            return saveCall(store, workspace, request, pace, waits);
          }),
        );
        // A pruning that fails has removed nothing that is needed, and the next one tries again.
        if (isPruningDue(store)) pruneOnce().catch(() => {});
        return result;
      } catch (error) {
        const unfinished = (waits && error instanceof OutOfTime) || undefined;
        return { saved: false, reason: (error as Error).message, unfinished };
      }
    },

    async compare(request) {
      const path = realPath(request.workspace);
      // A save that ran out of time may still be writing its checkpoint.
      if (!workspaces.isBusy(path) && !store.timeline.isOpen(path, keyOf(request))) {
        // Agents read before they write, which gives a big workspace's first look a head start.
        workspaces.warm(path, scopeOf(path, request.call.home));
        return undefined;
      }
      const comparison = await within(msUntil(request.deadline), (pace) =>
        workspaces.use(path, (workspace) => compareCall(store, workspace, request, pace)),
      );
      return comparison && { ...comparison, pruned: takeUntold(store) };
    },

    list: (folder) => undoHistory.list(folder),
    refresh: (folder) => undoHistory.refresh(folder),
    last: (folder) => undoHistory.last(folder),
    diff: (id) => undoHistory.diff(id),
    restore: (id, restoreOptions) => undoHistory.restore(id, restoreOptions),
    restoreSession: (sessionId) => undoHistory.restoreSession(sessionId),
    coverage: (folder) => headsOf(store, folder && realPath(folder)).map((head) => coverageOf(store, head)),
    prune: () => (pruning ?? Promise.resolve()).then(pruneOnce, pruneOnce),
    async close() {
      await workspaces.close();
      await pruning?.catch(() => {});
    },
  };
}
