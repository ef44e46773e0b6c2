import { posix } from "node:path";
import { derivedFrom, isKnown, isUnknownNumber, UNKNOWN } from "../text.js";

const DRIVE = /^[A-Za-z]:(?:[\\/]|$)/;
/** How Git Bash, Cygwin and WSL spell a drive. */
const MOUNTED_DRIVE = /^\/(?:mnt\/|cygdrive\/)?([A-Za-z])(?=\/|$)/;
const UNTIDY = /\/(?:\/|\.\.?(?:\/|$)|$(?<!^\/))/;
/** `..` after a part that is not known could lead anywhere. */
const CLIMBS_FROM_UNKNOWN = /^[^\uFDD0-\uFDD9]*[\uFDD0-\uFDD9].*\/\.\.(?:\/|$)/s;

export function hasDrive(path: string): boolean {
  return path.charCodeAt(1) === 58 && DRIVE.test(path);
}

function tidy(path: string): string {
  if (!UNTIDY.test(path)) return path;
  if (path.includes("..") && CLIMBS_FROM_UNKNOWN.test(path)) return `${UNKNOWN}/${posix.basename(path)}`;
  const normal = posix.normalize(path);
  return normal.length > 1 && normal.endsWith("/") ? normal.slice(0, -1) : normal;
}

/** Output that may not have been printed, or not in that order, stands between two unknown words. */
function withoutUnsureOutput(path: string): string {
  const [start, end] = [path.search(/\uFDD0\s/), path.lastIndexOf(UNKNOWN)];
  if (start < 0 || end === start || path.includes("..", start)) return path;
  return path.slice(0, start) + derivedFrom(path.slice(start, end)) + path.slice(end + 1);
}

/** An absolute path with forward slashes: `/a/b`, `C:/a/b`, or one that starts with an unknown part. */
export function resolvePath(cwd: string, path: string): string {
  const sure = isKnown(path) ? path : withoutUnsureOutput(path);
  if (sure !== path) return resolvePath(cwd, sure);
  const onWindows = hasDrive(cwd);
  if (hasDrive(path)) return `${path[0]?.toUpperCase()}:${tidy(`/${path.slice(2).replaceAll("\\", "/")}`)}`;
  if (path.startsWith("\\\\")) return resolvePath(cwd, path.replace(/^\\\\\?\\/, "").replaceAll("\\", "/"));
  const slashed = onWindows ? path.replaceAll("\\", "/") : path;
  if (slashed.startsWith("/")) {
    const drive = onWindows ? MOUNTED_DRIVE.exec(slashed) : null;
    return drive ? resolvePath(cwd, `${drive[1]}:/${slashed.slice(drive[0].length)}`) : tidy(slashed);
  }
  if (!isKnown(slashed.charAt(0)) && !isUnknownNumber(slashed[0])) return tidy(slashed);
  return onWindows ? resolvePath(cwd, `${cwd}/${slashed}`) : tidy(`${cwd}/${slashed}`);
}

export function isWithin(path: string, folder: string): boolean {
  if (!path.startsWith(folder)) return false;
  return path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/");
}

export function baseName(path: string): string {
  return posix.basename(path);
}

export function parentOf(path: string): string {
  return posix.dirname(path);
}
