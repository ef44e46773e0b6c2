import type { PathInfo, Role, Zone } from "../effect.js";
import { display, isKnown, isKnownButForNumbers } from "../text.js";
import { hasWildcard, matchesGlob, matchesPattern, mayContain } from "./glob.js";
import { isRegenerableAnywhere, isRegenerableInProject } from "./regenerable.js";
import { hasDrive, isWithin } from "./resolve.js";
import { isPlainSource, NOTABLE_NAMES, roleOf } from "./roles.js";

/** The places that give a machine's paths their meaning. All are resolved; the lists hold globs. */
export interface Layout {
  home: string;
  workspace: string | undefined;
  protectedPaths: readonly string[];
  scratchPaths: readonly string[];
  guardPaths: readonly string[];
}

const ANY_HOME = /^(?:\/root|(?:\/mnt\/[a-z]|\/[a-z]|[A-Z]:)?\/(?:home|Users)\/[^/]+)(?=\/|$)/i;
const TEMP =
  /^(?:(?:\/private)?(?:\/var)?\/tmp|\/dev\/shm|(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T|~\/AppData\/Local\/Temp|[A-Z]:\/(?:Windows\/)?Temp)(?=\/|$)/i;
const DEVICE = /^(?:\/dev\/|\/\.\/|\/PhysicalDrive)/i;
const SYSTEM =
  /^(?:(?:\/private)?\/(?:etc|usr|var|s?bin|lib(?:32|64)?|boot|sys|proc|run|opt|dev|snap|nix)|\/(?:System|Library|Applications)|(?:[A-Z]:|\/mnt\/c|\/c)\/(?:Windows|Program Files[^/]*|ProgramData))(?:\/|$)/i;
/** An agent may be started in one of these, but that does not make it a project. */
const NEVER_A_PROJECT =
  /^\/(?:etc|s?bin|lib(?:32|64)?|boot|sys|proc|dev|usr\/(?:s?bin|lib))(?:\/|$)|^\/(?:usr|var|opt)?$|^[A-Z]:\/(?:Windows.*)?$/;
const WHOLE_SYSTEM =
  /^(?:(?:\/private)?\/(?:etc|usr(?:\/(?:s?bin|lib(?:64)?))?|var(?:\/lib)?|s?bin|lib(?:64)?|boot|dev|System|Library|Applications)|(?:[A-Z]:|\/mnt\/c|\/c)\/(?:Windows(?:\/System32)?|Program Files))$/i;
const ROOT = /^(?:[A-Z]:|\/mnt\/[a-z]|\/[a-z])?\/?$/;
/** There a number can change what kind of file it is, as in `.sqlite3` and `.p12`. */
const NUMBERED_EXTENSION = /\.[a-z]+[\uFDD8\uFDD9]+$/;
const EVERYTHING = /^(?:\?*\*[*?]*|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?+\*)$/;

export function homeOf(path: string): string | undefined {
  return ANY_HOME.exec(path)?.[0];
}

export function canBeProject(path: string): boolean {
  return !NEVER_A_PROJECT.test(path);
}

function isBelow(path: string, folder: string): boolean {
  return isWithin(path, folder) || (hasDrive(folder) && isWithin(path.toLowerCase(), folder.toLowerCase()));
}

/** The path with its home folder, ours or anyone's, written as `~`. */
function abbreviate(path: string, home: string): string {
  const owner = home !== "/" && isBelow(path, home) ? home : homeOf(path);
  return owner === undefined ? path : `~${path.slice(owner.length)}`;
}

function zoneOutsideWorkspace(path: string, short: string): Zone {
  if (!isKnown(path.charAt(0))) return "unknown";
  if (TEMP.test(short)) return "scratch";
  if (short.startsWith("~")) return "home";
  if (DEVICE.test(path)) return "device";
  return SYSTEM.test(path) ? "system" : "outside";
}

/** `/a/*` loses all that `/a` loses. */
function withoutTrailingWildcards(path: string): string {
  const names = path.split("/");
  while (names.length > 1 && EVERYTHING.test(names.at(-1) ?? "")) names.pop();
  return names.join("/");
}

function coverOf(path: string, wild: boolean, { home, workspace }: Layout): PathInfo["covers"] {
  const base = wild ? withoutTrailingWildcards(path) : path;
  const holds = (place: string): boolean => isBelow(place, base) || (wild && mayContain(base, place));
  if (ROOT.test(base)) return "root";
  if (WHOLE_SYSTEM.test(base) || (wild && (holds("/usr") || holds("/etc")))) return "system";
  const short = abbreviate(base, home);
  if (short === "~" || holds(home) || /^(?:[A-Z]:)?\/(?:home|Users)$/i.test(base)) return "home";
  if (workspace !== undefined && holds(workspace)) return "workspace";
  // With an unknown name, `/tmp/$NAME` may be `/tmp/` itself.
  const temp = TEMP.exec(short)?.[0];
  return temp !== undefined && /^(?:\/[\uFDD0-\uFDD7]+)*$/.test(short.slice(temp.length))
    ? "temp"
    : undefined;
}

/** The path with each wildcard that is aimed at a notable name replaced by that name. */
function worstMatch(path: string): string {
  const aim = (name: string): string => {
    if (!hasWildcard(name) || name.startsWith("*")) return name;
    return NOTABLE_NAMES.find((notable) => matchesPattern(name, notable)) ?? name;
  };
  return path.split("/").map(aim).join("/");
}

function matchesAny(globs: readonly string[], path: string, wild: boolean): boolean {
  return globs.some((glob) => matchesGlob(`${glob}/**`, path) || (wild && mayReach(path, glob)));
}

/** Whether a wildcard path may hold what `glob` names, or lead through the folder that it names. */
function mayReach(path: string, glob: string): boolean {
  const names = glob.split("/");
  return mayContain(hasWildcard(names.at(-1) ?? "") ? path : path.split("/", names.length).join("/"), glob);
}

function roleIn(zone: Zone, local: string, wild: boolean): Role {
  const inProject = zone === "workspace" && !local.startsWith("~");
  const regenerable = inProject
    ? isRegenerableInProject(local)
    : isRegenerableAnywhere(local) && (zone !== "system" || local.startsWith("/var/"));
  if (inProject && isPlainSource(local)) return regenerable ? "regenerable" : "ordinary";
  // The prefix keeps a project's own `etc/` or `var/` from reading as the system's.
  const rooted = inProject ? `.${local}` : local;
  const role = roleOf(rooted) ?? (wild ? roleOf(worstMatch(rooted)) : undefined);
  const disposable = regenerable || zone === "scratch";
  if (role && !(disposable && (role === "data" || role === "history"))) return role;
  return regenerable ? "regenerable" : "ordinary";
}

/** A key stays a key, or protecting it would let it be sent. */
export function protect(info: PathInfo): void {
  info.protected = true;
  if (info.role === "ordinary" || info.role === "regenerable") info.role = "protected";
}

export function classify(path: string, layout: Layout): PathInfo {
  const { home, workspace } = layout;
  const inWorkspace = workspace !== undefined && isBelow(path, workspace);
  // The workspace is a real folder, whatever signs are in its name.
  const wild = hasWildcard(inWorkspace ? path.slice(workspace.length) : path);
  // A workspace that is, holds or hides in the home folder still has the home folder's files in it.
  const isProject = inWorkspace && !isBelow(home, workspace) && !workspace.startsWith("/.", home.length);
  const local = isProject ? path.slice(workspace.length) : abbreviate(path, home);
  const chosenScratch = layout.scratchPaths.length > 0 && matchesAny(layout.scratchPaths, path, false);
  const zone = chosenScratch ? "scratch" : inWorkspace ? "workspace" : zoneOutsideWorkspace(path, local);

  const info: PathInfo = {
    path: display(path),
    zone,
    role: roleIn(zone, local, wild),
    pattern: wild || !isKnown(path),
  };
  if (!isKnown(path)) info.partlyUnknown = true;
  if (info.partlyUnknown && !wild && isKnownButForNumbers(path) && !NUMBERED_EXTENSION.test(path))
    info.numbered = true;
  if (layout.guardPaths.some((guarded) => isWithin(path, guarded) || (wild && aimsAt(path, guarded)))) {
    info.role = "guard";
  } else if (matchesAny(layout.protectedPaths, path, wild)) protect(info);
  if (zone !== "unknown" && !(isProject && !wild && local !== "")) {
    const covers = coverOf(path, wild, layout);
    if (covers) info.covers = covers;
  }
  return info;
}

/** Whether a wildcard path names the folder `place` or something in it. */
function aimsAt(path: string, place: string): boolean {
  const depth = place.split("/").length;
  const names = path.split("/");
  return names.length >= depth && !path.includes("**") && mayContain(names.slice(0, depth).join("/"), place);
}
