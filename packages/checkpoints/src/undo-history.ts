import { seenChanges } from "./calls/summary.js";
import { realTarget } from "./calls/targets.js";
import { headsOf } from "./coverage.js";
import { contains, realPath } from "./files.js";
import { goneRefs, type SavedRef } from "./git/commits.js";
import type { Workspaces } from "./look/workspaces.js";
import { diffsOf, type FileDiff } from "./restore/patch.js";
import { changesToUndo, lookFor, type Restored, restoreSaves } from "./restore/restore.js";
import { firstFormatCheckpoints, readFirstFormat } from "./store/first-format.js";
import { entryAt } from "./store/snapshots.js";
import type { Store } from "./store/store.js";
import type { Checkpoint, Saved } from "./store/timeline.js";

export interface RestoreOptions {
  /** Only what lies at or below these paths, as it was then, whether or not the call changed it. */
  paths?: readonly string[];
  /** Writes the versions that were staged into the files. The index is left alone. */
  staged?: boolean;
}

export interface Diff {
  checkpoint: Checkpoint;
  /** The first 500 of `total`. */
  files: FileDiff[];
  total: number;
  /** The saved branches and stashes that the repository no longer has. */
  refs: SavedRef[];
}

/** Reading the history, and going back in it. */
export class UndoHistory {
  constructor(
    private readonly store: Store,
    private readonly workspaces: Workspaces,
  ) {}

  async list(folder?: string): Promise<Checkpoint[]> {
    const real = folder === undefined ? undefined : realPath(folder);
    const saves = await this.store.timeline.all();
    const all = [
      ...saves.map(({ checkpoint }) => checkpoint),
      ...firstFormatCheckpoints(this.store.directory),
    ]
      .filter(({ workspace }) => real === undefined || contains(workspace, real))
      .sort((a, b) => b.at - a.at);
    const undoneBy = new Map<string, string>();
    for (const { id, undoes = [], inPart } of all)
      for (const undone of inPart || undoneBy.has(id) ? [] : undoes)
        if (!undoneBy.has(undone)) undoneBy.set(undone, id);
    return all.map((checkpoint) => ({ ...checkpoint, undoneBy: undoneBy.get(checkpoint.id) }));
  }

  async refresh(folder: string): Promise<void> {
    const [head] = headsOf(this.store, realPath(folder));
    if (head)
      await this.workspaces.use(head.workspace, (each) => lookFor(this.store, each, [], async () => {}));
  }

  async last(folder: string): Promise<Checkpoint | undefined> {
    const all = await this.list(folder);
    for (const checkpoint of all.filter(({ kind }) => kind !== "between")) {
      if (checkpoint.changed ? checkpoint.files > 0 : checkpoint.version === 1) return checkpoint;
      const saved = await this.read(checkpoint.id);
      for (const commits of saved.commits) if ((await goneRefs(commits)).length > 0) return checkpoint;
      if ((await this.changesOf(saved)).changes.length > 0) return checkpoint;
    }
    return all.find(({ kind }) => kind === "between") ?? all[0];
  }

  async diff(id: string): Promise<Diff> {
    const saved = await this.read(id);
    const { changes, now } = await this.changesOf(saved);
    return {
      checkpoint: saved.checkpoint,
      refs: (await Promise.all(saved.commits.map(goneRefs))).flat(),
      ...(await diffsOf(this.store, changes, [saved.before, now])),
    };
  }

  async restore(id: string, { paths, staged }: RestoreOptions = {}): Promise<Restored> {
    const { store } = this;
    const saved = await this.read(id);
    const chosen = paths?.length ? paths.map((path) => realTarget(path)) : undefined;
    const snapshots = [saved.before, saved.after ?? saved.before];
    const isHeld = (path: string) =>
      snapshots.some(
        (each) => entryAt(store.listings, each, path) || each.roots.some((root) => contains(path, root.path)),
      );
    const unknown = staged ? undefined : chosen?.find((path) => !isHeld(path));
    if (unknown) throw new Error(`Checkpoint ${id} has nothing at ${unknown}, so nothing was restored.`);
    return this.workspaces.use(saved.checkpoint.workspace, (workspace) =>
      restoreSaves(store, workspace, [saved], `undo ${id}`, { paths: chosen, staged }),
    );
  }

  async restoreSession(sessionId: string): Promise<Restored[]> {
    const own = (await this.list()).filter((checkpoint) => checkpoint.sessionId === sessionId).reverse();
    if (own.length === 0) throw new Error(`Session ${sessionId} has no checkpoint.`);
    const results: Restored[] = [];
    for (const path of new Set(own.map(({ workspace }) => workspace))) {
      const saves: Saved[] = [];
      for (const { id } of own.filter(({ workspace }) => workspace === path)) saves.push(await this.read(id));
      const cause = `undo --session ${sessionId}`;
      const all = saves as [Saved, ...Saved[]];
      results.push(
        await this.workspaces.use(path, (workspace) => restoreSaves(this.store, workspace, all, cause)),
      );
    }
    return results;
  }

  private async changesOf(saved: Saved) {
    const { store } = this;
    const { after, checkpoint } = saved;
    const seen = await seenChanges(store.listings, saved);
    if (after && seen.length > 0) return { changes: seen, now: after };
    return this.workspaces.use(checkpoint.workspace, (workspace) =>
      lookFor(store, workspace, [saved], async (now) => ({
        changes: await changesToUndo(store, [saved], now),
        now,
      })),
    );
  }

  private async read(id: string): Promise<Saved> {
    const { timeline, directory } = this.store;
    const saved =
      timeline.closed(id) ?? (await timeline.all()).find(({ checkpoint }) => checkpoint.id === id);
    const old = saved ? undefined : firstFormatCheckpoints(directory).find((each) => each.id === id);
    if (old) return readFirstFormat(this.store, old);
    if (!saved) throw new Error(`There is no checkpoint ${id}.`);
    return saved;
  }
}
