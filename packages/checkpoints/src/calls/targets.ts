import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { CheckpointRequest, PathInfo } from "@clawsentry/engine";
import { contains, realPath, statsOf } from "../files.js";
import { type SavedCommits, saveCommits } from "../git/commits.js";
import { repositoryAround } from "../git/repository.js";
import { glanceLimits } from "../limits.js";
import { capture, isUnseen } from "../look/capture.js";
import { isRemade } from "../look/remade.js";
import type { Pace } from "../pace.js";
import { GAP_REASONS, type Snapshot } from "../store/entry.js";
import { entryAt, gapsIn } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { expand } from "./expand.js";

type FileEffect = CheckpointRequest["effects"][number];

const MAX_ROOTS = 2000;
const MAX_MENTIONED = 32;

/** Links on the way to a path are followed. A write follows the last one too, and a delete does not. */
export function realTarget(path: string, followsLast = false): string {
  return followsLast
    ? realPath(resolve(path))
    : join(realPath(dirname(resolve(path))), basename(resolve(path)));
}

function outermostAbsent(path: string): string {
  return statsOf(dirname(path)) || dirname(path) === path ? path : outermostAbsent(dirname(path));
}

/** A workspace holds work wherever it lies, so neither it nor a folder above it counts. */
const isInRemade = (path: string, workspace: string): boolean =>
  !contains(path, workspace) &&
  (isRemade(path) || (dirname(path) !== path && isInRemade(dirname(path), workspace)));

/** Adds what a call names to the workspace's snapshot, and finds out what of it is not saved. */
export class Targets {
  readonly paths: string[] = [];
  /** All that it writes or deletes by name, there or not. */
  readonly named: string[] = [];
  readonly stated: string[] = [];
  readonly reverts: string[] = [];
  readonly commits: SavedCommits[] = [];
  readonly unsaved: Map<FileEffect, string> = new Map();
  /** The call is known to destroy something that is there. */
  destroys = false;
  private readonly isBehind: boolean;
  private readonly workspace: string;

  constructor(
    private readonly store: Store,
    private readonly snapshot: Snapshot,
    private readonly request: CheckpointRequest,
    private readonly pace: Pace,
  ) {
    this.isBehind = snapshot.partial === true;
    this.workspace = snapshot.roots[0]?.path ?? request.workspace;
  }

  async save(): Promise<void> {
    const { effects, mentioned = [], handed = [] } = this.request;
    for (const effect of effects) {
      await this.saveEffect(effect).catch((error: Error) => this.unsaved.set(effect, error.message));
      if (this.pace.needsRest) await this.pace.rest();
    }
    // No verdict hangs on these, so one that cannot be saved holds nothing up.
    for (const path of handed.toSorted()) await this.saveHanded(path).catch(() => {});
    for (const path of mentioned.slice(0, MAX_MENTIONED)) {
      try {
        this.noteIfAbsent(realTarget(path));
      } catch {
        // It was only a word that looked like a path.
      }
    }
  }

  private async saveHanded(given: string): Promise<void> {
    const { store, snapshot, pace, workspace } = this;
    const path = realTarget(given, true);
    if (contains(path, workspace) || isInRemade(path, workspace) || pace.msLeft < 0) return;
    if (entryAt(store.listings, snapshot, path) !== false) return;
    await capture(store, snapshot, { path, handed: true }, store.limits, pace);
    // The last root counts, and what an effect names in there was saved with more care.
    snapshot.roots.splice(1, 0, ...snapshot.roots.splice(-1));
  }

  private async saveEffect(effect: FileEffect): Promise<void> {
    if (effect.kind === "discard") {
      if (effect.what === "reflog") throw new Error("git's reflog and unreachable commits cannot be saved");
      if (effect.what === "stash" || effect.what === "branch")
        return this.saveRefs(effect.what, effect.paths);
    }
    const wholeTree = { path: this.request.workspace, pattern: false } as PathInfo;
    const named =
      effect.kind !== "discard" ? [effect.path] : effect.paths.length > 0 ? effect.paths : [wholeTree];
    let problem: string | undefined;
    for (const info of named) {
      for (const path of await this.pathsOf(effect, info)) {
        const found = await this.savePath(effect, info, path);
        problem ??= found;
        if (this.pace.needsRest) await this.pace.rest();
      }
    }
    if (problem) throw new Error(problem);
  }

  private async pathsOf(
    effect: FileEffect,
    { path, pattern, partlyUnknown, zone }: PathInfo,
  ): Promise<string[]> {
    if (zone === "device") return [];
    if (zone === "unknown" || !isAbsolute(path)) throw new Error("what it names is only known at run time");
    if (!pattern) return [realTarget(path, effect.kind === "write")];
    // Git's own wildcards reach into folders, so they take all below their fixed part.
    if (effect.kind === "discard")
      return [realTarget(dirname(path.replace(partlyUnknown ? /[*?[…].*/s : /[*?[].*/s, "x")), true)];
    if (effect.kind === "write" && partlyUnknown) return [];
    // The pattern itself may be a real name, with brackets or stars.
    const found = [...(statsOf(path) ? [path] : []), ...(await expand(path, this.pace, partlyUnknown))];
    return found.map((each) => realTarget(each, effect.kind === "write"));
  }

  /** Returns why the path would be lost, if it would. */
  private async savePath(effect: FileEffect, info: PathInfo, path: string): Promise<string | undefined> {
    const { store, snapshot } = this;
    const stats = statsOf(path);
    if (effect.kind !== "discard") this.named.push(path);
    if (!stats) return void this.noteIfAbsent(path);
    const isFolder = stats.isDirectory();
    const isLost =
      effect.kind === "discard" ||
      (effect.kind === "delete" ? !effect.moved && !(isFolder && effect.recursive === false) : !isFolder);
    const isElsewhere = info.zone !== undefined && info.zone !== "workspace";
    if (isFolder && (isInRemade(path, this.workspace) || (isElsewhere && info.role === "regenerable")))
      return undefined;
    if (isFolder && isElsewhere && info.covers && !info.pattern)
      return isLost ? `${path} is too much to save` : undefined;
    if (isLost && store.excluded.some((own) => contains(path, own)))
      return "it would destroy the checkpoints too";
    if (isLost) this.paths.push(path);
    if (isLost && this.request.stated?.includes(effect))
      (effect.kind === "discard" && effect.what === "edits" ? this.reverts : this.stated).push(path);
    this.destroys ||=
      isLost && (effect.kind !== "write" || effect.erases !== false || this.request.stopped === true);

    // A repository that goes takes along all that git could have brought back.
    const holdsRepository =
      isLost && snapshot.repositories.some(({ commonDir }) => contains(path, commonDir));
    const whole = effect.kind !== "discard" && (holdsRepository || isUnseen(store, snapshot, path));
    if (whole || isUnseen(store, snapshot, path) || (isLost && this.isBehind)) {
      if (snapshot.roots.length > MAX_ROOTS)
        return `it names more than ${MAX_ROOTS} paths that are not covered`;
      const inFull = !isFolder || (isLost && info.zone !== "scratch");
      const limits = inFull ? store.limits : glanceLimits(store.limits);
      const finished = await capture(store, snapshot, { path, whole: whole || undefined }, limits, this.pace);
      if (!finished && isLost) return `saving ${path} takes longer than a call can wait`;
    }
    for (const gap of isLost
      ? gapsIn(store.listings, path, entryAt(store.listings, snapshot, path) || undefined)
      : []) {
      if (gap.why !== "linked") return `${gap.path} is not saved: ${GAP_REASONS[gap.why]}`;
      if (effect.kind === "write" && !this.isRename(effect)) return `${gap.path} is too big to copy`;
    }
    return undefined;
  }

  private isRename({ span }: FileEffect): boolean {
    return this.request.effects.some(
      (other) => other.kind === "delete" && other.moved && other.span.start === span.start,
    );
  }

  /** So that the look after the call can tell that the call made it. */
  private noteIfAbsent(path: string): void {
    const { store, snapshot } = this;
    if (statsOf(path) || snapshot.roots.length > MAX_ROOTS) return;
    const absent = outermostAbsent(path);
    if (isUnseen(store, snapshot, absent) && !isInRemade(absent, this.workspace))
      snapshot.roots.push({ path: absent });
  }

  private async saveRefs(kind: "stash" | "branch", named: readonly PathInfo[]): Promise<void> {
    // Where the effect does not say which repository, it may be any of the workspace's.
    const repositories =
      named.length > 0
        ? named.flatMap(({ path }) => repositoryAround(realPath(path)) ?? [])
        : this.snapshot.repositories;
    if (repositories.length === 0) throw new Error("its repository was not found");
    for (const repository of repositories) {
      if (this.commits.some(({ gitDir, refs }) => gitDir === repository.commonDir && refs[0]?.kind === kind))
        continue;
      const commits = await saveCommits(this.store.objects, repository, kind);
      if (commits) this.commits.push(commits);
      this.destroys ||= commits !== undefined;
    }
  }
}
