import { join } from "node:path";
import { contains, namesBetween, parsed, replaceFile, statsOf, textIn } from "../files.js";
import { withDetails } from "../git/details.js";
import { repositoryAt } from "../git/repository.js";
import { homeLimits } from "../limits.js";
import type { Pace } from "../pace.js";
import { type Entry, listingOf, type Repository, type Snapshot } from "../store/entry.js";
import { DamagedHistory } from "../store/listings.js";
import type { Store } from "../store/store.js";
import { holdsMoreThan } from "./census.js";
import { type Marks, withMarks } from "./marks.js";
import { scan } from "./scan.js";
import { Watch } from "./watch.js";

/** A smaller tree is read whole each time, which is as quick and holds no memory. */
const WORTH_WATCHING = 500;
/** About 10,000 files. */
const BIG_INDEX_BYTES = 2 ** 20;
/** After this many looks have run out of time, calls stop waiting for the rest. */
const PATIENT_LOOKS = 2;

/** A home folder is covered in part, and a folder such as `/tmp` not at all. */
export type Scope = "project" | "home" | "none";

/** The workspace as it was last seen. It is all that a look needs of earlier ones, in any process. */
export interface Head {
  version: 2;
  workspace: string;
  scope: Scope;
  snapshot: Snapshot;
}

const isBig = (tree: Entry | undefined): boolean => (listingOf(tree)?.count ?? 0) > WORTH_WATCHING;

export const headPath = (folder: string): string => join(folder, "head.json");

export function headFrom(text: string | undefined): Head | undefined {
  const head = parsed<Head>(text);
  return head?.version === 2 ? head : undefined;
}

export interface LookOptions {
  pace: Pace;
  /** Looked at whether or not an event has come for them. */
  paths?: readonly string[];
  /** It takes on all that earlier looks left, however many have run out of time. */
  catchesUp?: boolean;
}

/** One workspace's tree, kept up to date. Only one look may run at a time. */
export class Workspace {
  /** Until a call says, it is what the last look had. */
  scope: Scope | undefined;
  private readonly folder: string;
  private headText: string | undefined;
  private watch: Watch | undefined;
  private identity = "";
  private backlog: Marks | undefined;
  private doubted: string[] = [];
  private unwatchable: string[] = [];
  private lateLooks = 0;
  private isOverLimit: boolean | undefined;

  constructor(
    private readonly store: Store,
    readonly path: string,
  ) {
    this.folder = store.timeline.folderOf(path);
  }

  get isBehind(): boolean {
    return this.backlog !== undefined;
  }

  /** Whether a look would have much to read, going by its last one or else by the size of git's index. */
  get isLarge(): boolean {
    const head = headFrom(textIn(headPath(this.folder)));
    if (head) return isBig(head.snapshot.roots[0]?.entry);
    const repository = repositoryAt(this.path);
    return (
      repository !== undefined && (statsOf(join(repository.gitDir, "index"))?.size ?? 0) > BIG_INDEX_BYTES
    );
  }

  /** Whether all of it is within the limits, so that waiting for the rest of a save is of use. */
  async fits(pace: Pace): Promise<boolean> {
    if (this.scope !== "project") return false;
    if (this.isOverLimit === undefined || (this.isBehind && !this.isOverLimit))
      this.isOverLimit = await holdsMoreThan(this.store.limits.maxEntries, this.path, pace);
    return !this.isOverLimit;
  }

  /** `record` stores what refers to the two states, before the new one takes the place of the old. */
  async look<Result>(
    options: LookOptions,
    record: (now: Snapshot, last: Snapshot | undefined) => Promise<Result>,
  ): Promise<Result> {
    const text = textIn(headPath(this.folder));
    const head = headFrom(text);
    // Another process has looked since, so our events say nothing about its tree.
    const follows = text !== undefined && text === this.headText;
    this.headText = undefined;
    this.scope ??= head?.scope ?? "project";
    let last = head?.snapshot;
    const now = await this.scan(last, follows, options).catch((error) => {
      if (!(error instanceof DamagedHistory)) throw error;
      last = undefined;
      return this.scan(last, false, options);
    });
    const result = await record(now, last);
    const next: Head = { version: 2, workspace: this.path, scope: this.scope, snapshot: now };
    const nextText = JSON.stringify(next);
    if (nextText !== text) replaceFile(headPath(this.folder), nextText);
    this.headText = nextText;
    return result;
  }

  async release(): Promise<void> {
    await this.watch?.close();
    this.watch = undefined;
  }

  private async scan(last: Snapshot | undefined, follows: boolean, options: LookOptions): Promise<Snapshot> {
    const { store, path, scope } = this;
    if (scope === "none")
      return { roots: [{ path, entry: { kind: "gap", why: "no-project" } }], repositories: [] };
    const isHome = scope === "home";
    const previous = last?.roots[0]?.entry;
    if (!previous || last?.partial || isBig(previous))
      this.watch ??= new Watch(path, join(store.directory, "markers"));

    const repositories = new Map<string, Repository>();
    for (const { root, identity } of last?.repositories ?? []) {
      const repository = repositoryAt(root);
      if (repository) repositories.set(root, repository);
      if (repository?.identity !== identity) this.doubted.push(contains(path, root) ? root : path);
    }
    const marks = await this.marksFor(follows, options);
    const { entry, unfinished, unwatchable } = await scan(store, {
      path,
      previous,
      marks,
      limits: isHome ? homeLimits(store.limits) : store.limits,
      pace: options.pace,
      repositories,
      doubted: this.doubted,
      isHome,
      watch: this.watch,
    });
    // A new hard link's other name gets no event, and could be anywhere.
    const known = new Set(this.unwatchable);
    this.unwatchable = unwatchable;
    if (marks !== true && unwatchable.some((each) => !known.has(each)))
      return this.scan(last, false, options);
    if (unfinished) this.backlog = withMarks(this.backlog, [], unfinished);
    if (!this.backlog) this.doubted = [];
    if (!this.backlog && !isBig(entry)) await this.release();
    this.lateLooks = this.backlog ? this.lateLooks + (options.catchesUp ? 0 : 1) : 0;
    return {
      roots: [{ path, entry }],
      repositories: await withDetails(store, repositories.values(), last?.repositories),
      partial: this.isBehind || undefined,
    };
  }

  private async marksFor(follows: boolean, { paths = [], catchesUp }: LookOptions): Promise<Marks> {
    // A folder above may have been renamed, which no event tells.
    const stats = statsOf(this.path);
    const identity = `${stats?.dev}:${stats?.ino}:${stats?.birthtimeMs}`;
    let marks = (await this.watch?.take()) ?? true;
    if (!follows || identity !== this.identity) marks = true;
    this.identity = identity;
    if (marks === true || catchesUp || this.lateLooks < PATIENT_LOOKS) {
      if (this.backlog) marks = withMarks(marks, [], this.backlog);
      this.backlog = undefined;
    }
    for (const path of marks === true ? [] : [...paths, ...this.unwatchable, ...this.doubted])
      if (contains(this.path, path)) marks = withMarks(marks, namesBetween(this.path, path));
    return marks;
  }
}
