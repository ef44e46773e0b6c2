import type { EffectFacts, PathInfo } from "./effect.js";
import { FileContent, STREAM } from "./file-content.js";
import { markOf, secrecyOfPath } from "./file-lookup.js";
import { type FileFact, temporaryPath } from "./file-memory.js";
import { hasWildcard, matchesPattern } from "./paths/glob.js";
import { baseName, isWithin, parentOf } from "./paths/resolve.js";
import { stakeOfDeleting } from "./stakes/deleting.js";
import { inSiblingWorktrees } from "./stakes/secret-files.js";
import { isKnown, linesOf, withNumbersAs } from "./text.js";

/** An extension that folders do not have. */
const FILE_NAME = /[^/.]\.(?!(?:d|git|app|old|bak|com|org|net|io|dev|data|db)$)[a-z]{1,5}$/;
const TEMPLATE_NAME = /[._-](?:example|sample|template|dist)\b/;
const BACKUP_NAME = /\.(?:bak|backup|orig|old)\b|~$/;
const OBEYED = new Set(["settings", "startup"]);
const wasMoved = (fact: FileFact): boolean => fact.origin !== undefined && !fact.link;

export interface DeleteOptions {
  recursive?: boolean;
  force?: boolean;
}

interface Loss extends Required<DeleteOptions> {
  own: boolean;
  /** It is deleted under another name, so the disk no longer shows it here. */
  moved: boolean;
  followLast?: boolean;
  /** The session made a link of this name. */
  isLink?: boolean;
}

export interface CopyOptions {
  recursive?: boolean;
  /** Never replaces what is already there. */
  keep?: boolean;
}

/** File operations as effects. Paths are as the program got them: relative, with wildcards or unknown parts. */
export class Files extends FileContent {
  delete(path: string, { force = false, ...options }: DeleteOptions = {}): void {
    if (path === "") return;
    // What a filter such as `tail` prints is judged as all of its input, of which any line may be the path.
    if (path.includes("\n")) for (const line of linesOf(path)) this.delete(line, { force, ...options });
    const recursive = options.recursive === true || path.includes("**");
    const followLast = /\/\.?$/.test(path);
    const resolved = this.resolve(path, followLast);
    const { known } = this.machine.site;
    const moved = known.nearest(resolved, wasMoved);
    const inside = recursive || hasWildcard(resolved) ? this.within(resolved) : [];
    const own = !moved && this.isOwn(resolved) && !inside.some(([, fact]) => wasMoved(fact));
    // Before the session's memory of it goes.
    const lost =
      moved && !recursive
        ? undefined
        : this.lossOf(resolved, {
            recursive,
            force,
            own,
            moved: false,
            followLast,
            isLink: known.get(resolved)?.link,
          });
    // Without `-r`, a folder that was moved here stays.
    if (known.get(resolved) && (recursive || !moved || FILE_NAME.test(path))) known.set(resolved, {});
    for (const [name, fact] of inside) {
      // What was moved in is worth as much as it was before.
      if (wasMoved(fact)) this.lose(fact.origin ?? name, { recursive, force, own: false, moved: true });
      if (!hasWildcard(resolved)) known.set(name, {});
    }
    if (moved) this.lose(moved.fact.origin + moved.rest, { recursive, force, own, moved: true, followLast });
    // The new name counts as well, since `mv` may have put the file into a folder of that name.
    if (lost) this.machine.emit("delete", lost.path.path, lost);
  }

  private lose(path: string, loss: Loss): void {
    const lost = this.lossOf(path, loss);
    if (lost) this.machine.emit("delete", lost.path.path, lost);
  }

  /** What deleting a path loses. Nothing, if the session shows that it is only a link. */
  private lossOf(
    path: string,
    { recursive, force, own, moved, followLast = false, isLink }: Loss,
  ): EffectFacts["delete"] | undefined {
    const info = this.locate(path, followLast);
    if (!info || STREAM.test(path)) return undefined;
    const kind = info.numbered ? undefined : info.pattern ? "directory" : this.disk?.kind(path);
    const isPlain = info.role === "ordinary" || info.role === "regenerable";
    // Given the name of a folder that exists, `ln` puts its link inside, and the folder is still there.
    const mayBeFolder = this.disk
      ? kind === "directory" && this.disk.realPath(path) === path
      : info.zone !== "workspace";
    if (isLink && isPlain && !(recursive && mayBeFolder)) return undefined;
    const missing = !moved && info.zone === "workspace" && this.namesNothing(path, info);
    if (missing && !own && (isPlain || info.role === "data")) {
      return { path: info, recursive, force, own, moved: false, missing };
    }
    const isFile = kind ? kind === "file" : info.zone === "workspace" && FILE_NAME.test(path) && !followLast;
    if (recursive && !isFile) this.settleOutput(info);
    if (recursive) this.noteGuardedContent(path, info);
    const isMany = (recursive && !isFile) || info.pattern;
    // Git is asked only about what would otherwise need a question.
    const needsAsking =
      info.zone === "workspace" &&
      !info.covers &&
      (info.role === "data" || (info.role === "ordinary" && isMany));
    const isExact =
      !moved &&
      isKnown(path) &&
      !(info.pattern && followLast) &&
      !this.machine.site.known.nearest(path, wasMoved);
    const weighed = needsAsking && isExact && !own ? stakeOfDeleting(this.machine, info.path) : undefined;
    return { path: info, recursive: recursive && !isFile, force, own, moved: false, ...weighed };
  }

  private namesNothing(path: string, info: PathInfo): boolean {
    if (info.numbered) return this.noNumberFits(path);
    const fixed = info.pattern && isKnown(path) ? parentOf(path) : path;
    return this.existence(fixed, fixed === path ? info : this.describe(fixed)) === false;
  }

  /** Whether the disk shows that a name with numbers in it can only be one that this call makes. */
  private noNumberFits(path: string): boolean {
    const names = isKnown(parentOf(path)) ? this.disk?.list?.(parentOf(path)) : undefined;
    if (!names || this.machine.site.known.nearest(path, (fact) => fact.origin)) return false;
    const pattern = withNumbersAs(baseName(path), "*");
    return (
      !names.some((name) => /\d/.test(name) && matchesPattern(pattern, name)) &&
      !this.machine.trace.effects.some((effect) => effect.kind === "delete" && effect.moved)
    );
  }

  copy(source: string, destination: string, { recursive = false, keep = false }: CopyOptions = {}): void {
    const [from, to] = [this.describe(source), this.describe(destination)];
    // A backup beside the original, under a name that is as secret, shows nobody anything.
    const isBeside = from.role === to.role && parentOf(from.path) === parentOf(to.path) && !from.pattern;
    // Nor does the same file in another worktree of the repository.
    const isInWorktree =
      from.role === "secret" &&
      to.role === "secret" &&
      isKnown(source + destination) &&
      inSiblingWorktrees(this.machine, from.path, to.path);
    const staysSecret = isBeside || isInWorktree;
    const content = staysSecret ? this.remembered(this.resolve(source)) : this.read(source, { recursive });
    const fromTemplate = TEMPLATE_NAME.test(baseName(source));
    const isNew =
      this.isNewBackup(destination) ||
      ((fromTemplate || isInWorktree) && this.disk?.kind(to.path) === undefined);
    this.write(destination, content, keep || isNew ? "create" : "overwrite");
    const copied = fromTemplate && this.machine.site.known.get(this.resolve(destination));
    if (copied) copied.copyOf = this.resolve(source);
    if (recursive) this.carryOver(this.resolve(source), this.resolve(destination), { moves: false });
  }

  move(source: string, destination: string, { keep = false }: CopyOptions = {}): void {
    const from = this.resolve(source, false);
    // `mv` refuses to move a thing onto or into itself.
    if (
      isKnown(from) &&
      !hasWildcard(from) &&
      isWithin(this.resolve(destination, false), from) &&
      !this.describe(from).covers
    )
      return;
    const info = this.locate(from, false);
    const to = this.describe(destination);
    const isFolder = !baseName(from).slice(1).includes(".");
    const thrownAway =
      to.zone === "scratch" && info?.zone !== "workspace" && info?.zone !== "scratch" && isFolder;
    if (to.zone === "device" || thrownAway) {
      if (thrownAway) this.write(destination, this.carried(source), "create");
      this.delete(source, { recursive: true });
      return;
    }

    const { known } = this.machine.site;
    const earlier = known.get(from);
    const secrecy = info && secrecyOfPath(info, true);
    const own = this.isOwn(from);
    const content = this.remembered(from) + markOf(secrecy);
    if (info) {
      this.noteGuardedContent(from, info);
      // Renaming the workspace's entries leaves the workspace where it is.
      const staysInside = to.zone === "workspace" || to.zone === "unknown";
      if (info.covers === "workspace" && info.zone === "workspace" && info.pattern && staysInside)
        delete info.covers;
      this.machine.emit("delete", info.path, {
        path: info,
        recursive: isFolder,
        force: false,
        own,
        moved: true,
      });
    }
    this.write(destination, content, keep || this.isNewBackup(destination) ? "create" : "overwrite");
    if (to.pattern && !info?.pattern) return;
    const replaceable = own || info?.zone === "scratch" || info?.role === "regenerable";
    const arrived = this.resolve(destination);
    const origin = earlier?.origin ?? (replaceable ? undefined : from);
    known.set(arrived, { ...earlier, content, origin, created: own && known.get(arrived)?.created });
    if (earlier) known.set(from, {});
    this.carryOver(from, arrived, { moves: true });
  }

  link(target: string, path: string, { replace = false } = {}): void {
    const resolved = this.resolve(path, false);
    const info = this.locate(resolved, false);
    const mode = replace ? "overwrite" : "create";
    if (info) this.machine.emit("write", info.path, { path: info, mode, erases: false, exists: false });
    const origin = this.resolve(target, true, parentOf(resolved));
    // `ln` fails on a name that is taken, so a link never makes a notable name count for less.
    const isNotable = info !== undefined && info.role !== "ordinary" && info.role !== "regenerable";
    if (!isNotable || this.describe(origin).role !== "ordinary")
      this.machine.site.known.set(resolved, { origin, link: true });
  }

  /** A new file or folder with a name of its own, as `mktemp` makes. */
  temporary(content?: string): string {
    const path = temporaryPath(this.machine.trace.nextTemporary());
    this.machine.site.known.set(path, { created: true, content });
    return path;
  }

  /** The next calls may run what is in the folder, unless it is one that holds much else too. */
  noteFetched(folder: string): void {
    const { site, trace } = this.machine;
    const resolved = this.resolve(folder);
    trace.unpacked.push(resolved);
    if (!this.describe(resolved).covers)
      site.known.set(resolved, { ...site.known.get(resolved), fetched: true });
  }

  /** A backup's name is taken to be free, unless the disk shows a file there. */
  private isNewBackup(path: string): boolean {
    return BACKUP_NAME.test(baseName(path)) && this.disk?.kind(this.resolve(path)) === undefined;
  }

  /** What is known of a folder's files holds for them in their new place too. */
  private carryOver(from: string, to: string, { moves }: { moves: boolean }): void {
    const { known } = this.machine.site;
    const leavesScratch = this.isOwnScratch(from);
    for (const [path, fact] of hasWildcard(from) ? [] : this.within(from)) {
      this.machine.trace.spend(path.length);
      const arrived = to + path.slice(from.length);
      // A settings file that was harmless in a temp folder is obeyed in its new place.
      if (leavesScratch && fact.content !== undefined && OBEYED.has(this.describe(arrived).role))
        this.write(arrived, fact.content);
      known.set(arrived, moves ? fact : { content: fact.content, partial: fact.partial });
      if (moves) known.set(path, {});
    }
  }

  changePermissions(path: string, change: EffectFacts["permissions"]["change"], recursive = false): void {
    const info = this.locate(this.resolve(path));
    if (info) this.machine.emit("permissions", info.path, { path: info, recursive, change });
  }
}
