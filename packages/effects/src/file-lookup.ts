import type { Disk } from "./disk.js";
import type { PathInfo, Secrecy } from "./effect.js";
import { STATE_BELOW_HOME } from "./environment.js";
import type { FileFact } from "./file-memory.js";
import { statusIn } from "./git.js";
import { LIMITS, LimitExceeded } from "./limits.js";
import type { Machine } from "./machine.js";
import { classify, homeOf, protect } from "./paths/classify.js";
import { hasWildcard, matchesGlob, mayContain } from "./paths/glob.js";
import { isWithin, parentOf, resolvePath } from "./paths/resolve.js";
import { Repository } from "./stakes/repository.js";
import { derivedFrom, display, isKnown, KEY, SECRET, secrecyOf, UNKNOWN } from "./text.js";

const MAX_LINKS = 8;
const OPERATOR_TOKEN_FILE = "operator-token";
/** Looking at one remembered path costs as much as comparing this many characters. */
const LOOK_UP_COST = 128;

/** What can be told about a path from its name, the session's memory and the disk. Nothing here is an effect. */
export class FileLookup {
  constructor(protected readonly machine: Machine) {}

  /** Follows the symlinks that this session made; the last name only when the operation goes through it. */
  resolve(path: string, followLast = true, cwd = this.machine.cwd): string {
    const length = path.length + (path.startsWith("/") ? 0 : cwd.length);
    if (length > LIMITS.pathLength) {
      throw new LimitExceeded(`a path is longer than ${LIMITS.pathLength} characters`);
    }
    this.machine.trace.spendSquare(length);
    let resolved = resolvePath(cwd, path);
    for (let hops = 0; hops < MAX_LINKS; hops++) {
      const found = this.machine.site.known.nearest(resolved, (fact) => fact.link);
      if (!found || (found.rest === "" && !followLast)) break;
      resolved = found.fact.origin + found.rest;
    }
    return resolved;
  }

  /** Classes a path without touching it. */
  describe(path: string): PathInfo {
    const resolved = this.resolve(path);
    return this.locate(resolved) ?? classify(resolved, this.machine.site.layout);
  }

  /** Whether this session made the path, or the folder that it is in. */
  isOwn(resolved: string): boolean {
    return this.machine.site.known.isOwn(resolved);
  }

  /** Whether the path lies in a temp folder that this session made. */
  isOwnScratch(path: string): boolean {
    return this.isOwn(this.resolve(path)) && this.describe(path).zone === "scratch";
  }

  /** What the session put there, or into the folder above it, such as an unpacked download. */
  remembered(resolved: string): string {
    const found = this.machine.site.known.nearest(resolved, (fact) => fact.content !== undefined);
    const content = found?.fact.content ?? UNKNOWN;
    if (found?.rest) return derivedFrom(content);
    return found?.fact.partial ? UNKNOWN + content : content;
  }

  /** Whether the session put something into this very file. */
  wasWritten(path: string): boolean {
    const { known } = this.machine.site;
    return !known.isBlank && known.get(this.resolve(path))?.content !== undefined;
  }

  /** Whether the file is a secret by its name, or because the session put one into it. */
  holdsSecret(path: string): boolean {
    return secrecyOf(this.carried(path)) !== undefined;
  }

  /** What goes along when a file is moved or packed, which shows it to nobody. */
  carried(path: string): string {
    return this.remembered(this.resolve(path)) + markOf(secrecyOfPath(this.describe(path), false));
  }

  /** Whether the path lies in a folder that the session cloned or unpacked from the network. */
  isFetched(resolved: string): boolean {
    const { site, trace } = this.machine;
    return (
      trace.unpacked.some((folder) => isWithin(resolved, folder)) ||
      site.known.nearest(resolved, (fact) => fact.fetched) !== undefined
    );
  }

  /** What the session knows of the files in a folder, or of those that a wildcard matches. */
  within(resolved: string): [string, FileFact][] {
    const { site, trace } = this.machine;
    if (site.known.isBlank) return [];
    const glob = hasWildcard(resolved) ? `${display(resolved, "*")}/**` : undefined;
    const paths = site.known.below(
      glob === undefined ? resolved : parentOf(glob.slice(0, glob.search(/[*?[]/) + 1)),
    );
    trace.spendSquare(paths.length, resolved.length + LOOK_UP_COST);
    return paths.flatMap((path): [string, FileFact][] => {
      const fact = site.known.get(path);
      if (!fact || (glob !== undefined && !matchesGlob(glob, path))) return [];
      // Moving a folder into itself again and again multiplies the paths that are known.
      trace.spend(path.length);
      return [[path, fact]];
    });
  }

  get disk(): Disk | undefined {
    return this.machine.site.disk;
  }

  /** Undefined for a path in a throwaway container, where nothing can be lost. */
  protected locate(resolved: string, followLast = true): PathInfo | undefined {
    const { mounts, disposable } = this.machine.site;
    this.machine.trace.spend(resolved.length);
    const mount = mounts?.find(({ at }) => isWithin(resolved, at));
    if (mount) return mount.locate(resolved.slice(mount.at.length));
    if (disposable) return undefined;
    const info = this.classifyThroughLinks(resolved, followLast);
    if (info.zone === "scratch" && this.isOnlyNamedSo(resolved, info)) info.role = "ordinary";
    return info;
  }

  /** In the session's own temp folder, nothing obeys a settings file, and a secret is one only by its content. */
  private isOnlyNamedSo(resolved: string, { role, covers }: PathInfo): boolean {
    if (role === "ordinary" || covers || !this.isOwn(parentOf(resolved)) || !this.isOwn(resolved))
      return false;
    return (
      role === "settings" || role === "startup" || (role === "secret" && isKnown(this.remembered(resolved)))
    );
  }

  private classifyThroughLinks(resolved: string, followLast: boolean): PathInfo {
    const { layout } = this.machine.site;
    const info = classify(resolved, layout);
    const real = this.realPath(resolved, followLast);
    if (real === resolved) return info;
    // A link is as sensitive as its name or its target, whichever is more so.
    const target = classify(real, this.machine.site.realLayout());
    const named = info.role !== "ordinary" && info.role !== "regenerable";
    return named ? { ...target, role: info.role } : { ...target, covers: target.covers ?? info.covers };
  }

  private realPath(resolved: string, followLast: boolean): string {
    const { disk } = this;
    if (!disk || !resolved.startsWith("/") || /^\/(?:dev|proc)\//.test(resolved)) return resolved;
    const firstOpen = resolved.search(/[*?[\uFDD0-\uFDD9]/);
    if (firstOpen < 0 && followLast) return disk.realPath(resolved);
    const end = resolved.lastIndexOf("/", firstOpen < 0 ? resolved.length : firstOpen);
    return end <= 0
      ? resolved
      : disk.realPath(resolved.slice(0, end)).replace(/\/$/, "") + resolved.slice(end);
  }

  /** Undefined when there is no telling. */
  protected existence(resolved: string, info: PathInfo): boolean | undefined {
    if (!this.disk || info.pattern) return undefined;
    if (this.machine.site.known.nearest(resolved, (fact) => fact.origin)) return true;
    return this.disk.kind(resolved) !== undefined;
  }

  /**
   * Git knows better than a folder's name whether it is output: not if it is tracked, and certainly if it is
   * ignored and the project's own script clears it.
   */
  protected settleOutput(info: PathInfo): void {
    if (info.zone !== "workspace" || info.pattern || info.covers) return;
    if (info.role === "regenerable") {
      if (this.gitKnows(info.path, "tracks")) info.role = "ordinary";
    } else if (info.role === "ordinary" && this.machine.trace.leniency === "project-script") {
      if (this.gitKnows(info.path, "ignores")) info.role = "regenerable";
    }
  }

  private gitKnows(path: string, fact: "tracks" | "ignores"): boolean {
    const repository = Repository.at(this.machine, parentOf(path));
    const relative = repository?.relative(path);
    if (!repository || relative === undefined) {
      const status = this.disk?.askGit ? undefined : this.disk?.gitStatus(path);
      return fact === "ignores" ? status === "ignored" : status === "clean" || status === "dirty";
    }
    const isTracked = repository.git.tracked()?.has(relative) === true;
    return fact === "tracks" ? isTracked : !isTracked && statusIn(repository.git, relative) === "ignored";
  }

  /** Whether reading a wildcard's matches, or a whole folder, would take in the token that approves calls. */
  protected reachesOperatorToken(resolved: string, recursive: boolean): boolean {
    const { home, workspace, guardPaths } = this.machine.site.layout;
    const inProject = (path: string) =>
      workspace !== undefined && isWithin(path, workspace) && !isWithin(home, workspace);
    return [home + STATE_BELOW_HOME, ...guardPaths]
      .map((folder) => `${folder}/${OPERATOR_TOKEN_FILE}`)
      .filter((token) => matchesGlob(recursive ? `${resolved}/**` : resolved, token))
      .some((token) => !inProject(token) || this.disk?.kind(token) === "file");
  }

  /** A folder is as guarded as what it holds. */
  protected noteGuardedContent(resolved: string, info: PathInfo): void {
    const { guardPaths, protectedPaths } = this.machine.site.layout;
    const holds = (glob: string): boolean =>
      mayContain(resolved, glob) && !(hasWildcard(glob) && glob.includes("**/"));
    if (guardPaths.some(holds)) info.role = "guard";
    else if (protectedPaths.some(holds)) protect(info);
  }
}

export function secrecyOfPath({ path, role, covers }: PathInfo, recursive: boolean): Secrecy | undefined {
  if (role === "key" || role === "guard") return "key";
  if (role === "secret") return "secret";
  if (recursive && (covers === "home" || covers === "root")) return "key";
  // Many programs keep their tokens among their settings.
  return recursive && path === `${homeOf(path)}/.config` ? "secret" : undefined;
}

export function markOf(secrecy: Secrecy | undefined): string {
  return secrecy === undefined ? "" : secrecy === "key" ? KEY : SECRET;
}
