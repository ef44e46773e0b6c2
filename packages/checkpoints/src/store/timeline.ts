import { createHash } from "node:crypto";
import { join } from "node:path";
import { ownNames, parsed, removeFile, replaceFile, statsOf, textIn } from "../files.js";
import type { SavedCommits } from "../git/commits.js";
import { Pace } from "../pace.js";
import type { Snapshot } from "./entry.js";

export const CHECKPOINT_ID = /^[0-9a-f]{8}$/;

/** What a listing shows. */
export interface Checkpoint {
  version: 1 | 2;
  id: string;
  /** Milliseconds since the epoch. */
  at: number;
  /** `between`: work vanished while no call was running. */
  kind: "call" | "between" | "restore";
  workspace: string;
  /** The call that it was saved for, redacted. */
  cause: string;
  tool?: string;
  sessionId?: string;
  /** The start of what the user last said in that session, redacted. */
  prompt?: string;
  /** What the call changed or, until that is known, what it names. */
  files: number;
  bytes: number;
  /** Left out until the disk has been compared. */
  changed?: { added: number; modified: number; deleted: number };
  /** How many branches or stashes it holds the commits of. */
  refs?: number;
  /** The checkpoints that a restore went back to. */
  undoes?: string[];
  /** Set on a restore that took only some of their paths. */
  inPart?: true;
  /** In a list: the restore that took it back, unless that has been undone in its turn. */
  undoneBy?: string;
}

export interface Saved {
  checkpoint: Checkpoint;
  /** What tells this call from others, so that the event after it finds it. */
  key: string;
  before: Snapshot;
  /** With `checkpoint.changed`, the disk after the call. Else the next state that was seen. */
  after?: Snapshot;
  /** The paths that the call is known to destroy or write. */
  targets: string[];
  /** Those whose loss it plainly states. */
  stated: string[];
  /** Where it plainly discards the edits to files that git tracks, and nothing else. */
  reverts?: string[];
  /** All that it writes or deletes by name. */
  named?: string[];
  /** What changed while it ran, by the doing of another call. */
  others?: string[];
  commits: SavedCommits[];
  /** It waited for a person, so it may never have run. */
  stopped?: boolean;
  /** Its id was given out, so it stays even if the call changes nothing. */
  announced?: boolean;
  /** Work vanished in it that it did not name, so pruning takes it last. */
  lost?: boolean;
}

export const hashOf = (value: unknown, length: number): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, length);

/**
 * Checkpoints, one small file each. A call's is under its workspace while the call is open, and joins the
 * timeline once it is known to matter, so a call that changes nothing leaves nothing.
 */
export class Timeline {
  private latest = 0;

  constructor(
    private readonly directory: string,
    private readonly now: () => number,
  ) {}

  folderOf(workspace: string): string {
    return join(this.directory, "workspaces", hashOf(workspace, 16));
  }

  workspaceFolders(): string[] {
    const folder = join(this.directory, "workspaces");
    return ownNames(folder).map((name) => join(folder, name));
  }

  /** The time, but never the same twice, so that this process's checkpoints keep their order. */
  tick(): number {
    this.latest = Math.max(this.now(), this.latest + 1);
    return this.latest;
  }

  /** The same call on the same disk gets the same id, so that retries of it push out no real history. */
  stamp(
    key: string,
    before: Snapshot,
    commits: readonly SavedCommits[] = [],
  ): Pick<Checkpoint, "version" | "id" | "at"> {
    const inGit = [before.repositories.map(({ staged }) => staged), commits.map(({ refs }) => refs)];
    for (let salt = 0; ; salt++) {
      const id = hashOf([key, before.roots, inGit, salt], 8);
      const taken = this.read(this.closedPath(id));
      if (!taken || (taken.key === key && taken.checkpoint.files === 0))
        return { version: 2, id, at: this.tick() };
    }
  }

  isOpen(workspace: string, key: string): boolean {
    return statsOf(this.openPathOf(workspace, key)) !== undefined;
  }

  openCall(workspace: string, key: string): Saved | undefined {
    return this.read(this.openPathOf(workspace, key));
  }

  /** Oldest first. */
  openCalls(workspace: string): Saved[] {
    const calls = this.pathsIn(join(this.folderOf(workspace), "open")).flatMap(
      (path) => this.read(path) ?? [],
    );
    return calls.sort((a, b) => a.checkpoint.at - b.checkpoint.at);
  }

  keepOpen(saved: Saved): void {
    replaceFile(this.openPath(saved), JSON.stringify(saved));
  }

  close(saved: Saved, stays: boolean): void {
    if (stays) replaceFile(this.closedPath(saved.checkpoint.id), JSON.stringify(saved));
    removeFile(this.openPath(saved));
  }

  remove(saved: Saved): void {
    removeFile(this.closedPath(saved.checkpoint.id));
    if (this.read(this.openPath(saved))?.checkpoint.id === saved.checkpoint.id) this.close(saved, false);
  }

  closed(id: string): Saved | undefined {
    return CHECKPOINT_ID.test(id) ? this.read(this.closedPath(id)) : undefined;
  }

  /** Newest first. */
  async all(): Promise<Saved[]> {
    const pace = new Pace();
    const found = new Map<string, Saved>();
    // A call may close meanwhile, so the open ones are read first.
    const folders = [
      ...this.workspaceFolders().map((each) => join(each, "open")),
      join(this.directory, "timeline"),
    ];
    for (const folder of folders) {
      for (const path of this.pathsIn(folder)) {
        const saved = this.read(path);
        const known = saved && found.get(saved.checkpoint.id);
        if (saved && !(known && known.checkpoint.at > saved.checkpoint.at))
          found.set(saved.checkpoint.id, saved);
        if (pace.needsRest) await pace.rest();
      }
    }
    return [...found.values()].sort((a, b) => b.checkpoint.at - a.checkpoint.at);
  }

  private pathsIn(folder: string): string[] {
    return ownNames(folder).flatMap((name) => (name.endsWith(".json") ? join(folder, name) : []));
  }

  private read(path: string): Saved | undefined {
    const saved = parsed<Saved>(textIn(path));
    return saved?.checkpoint?.version === 2 ? saved : undefined;
  }

  private openPath({ checkpoint, key }: Saved): string {
    return this.openPathOf(checkpoint.workspace, key);
  }

  private openPathOf(workspace: string, key: string): string {
    return join(this.folderOf(workspace), "open", `${key}.json`);
  }

  private closedPath(id: string): string {
    return join(this.directory, "timeline", `${id}.json`);
  }
}
