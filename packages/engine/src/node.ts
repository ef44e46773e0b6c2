import {
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Disk, GitStatus } from "@clawsentry/effects";

const GIT_TIMEOUT_MS = 2000;
const MAX_LINKS = 16;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function stat(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

function realPath(path: string, links = 0): string {
  // Asking first is far cheaper than the error that a missing path would throw.
  const real = stat(path) && attempt(() => realpathSync.native(path));
  if (real) return real;
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path), links);
  // Writing through a link whose target is missing creates that target.
  const isLink =
    links < MAX_LINKS && attempt(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
  const target = isLink && attempt(() => readlinkSync(path));
  return target ? realPath(resolve(folder, target), links + 1) : join(folder, basename(path));
}

/** Undefined when git fails. A repository's own monitor program is never started. */
function git(folder: string, args: string[]): string | undefined {
  const safely = ["--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false", ...args];
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout } = spawnSync("git", safely, {
    cwd: folder,
    encoding: "utf8",
    timeout: GIT_TIMEOUT_MS,
    maxBuffer: 1 << 26,
  });
  return status === 0 ? stdout : undefined;
}

function gitStatus(path: string): GitStatus | undefined {
  const [folder, name] = [dirname(path), basename(path)];
  const tracked = git(folder, ["ls-files", "--", name]);
  if (tracked === undefined) return undefined;
  if (tracked === "")
    return git(folder, ["ls-files", "--others", "--exclude-standard", "--directory", "--", name])
      ? "untracked"
      : "ignored";
  return git(folder, ["status", "--porcelain", "--", name]) === "" ? "clean" : "dirty";
}

/** The disk of the machine that this process runs on. */
export function nodeDisk(): Disk {
  return {
    kind(path) {
      const stats = stat(path);
      return stats && (stats.isDirectory() ? "directory" : "file");
    },
    realPath: (path) =>
      process.platform === "win32" ? realPath(path).replaceAll("\\", "/") : realPath(path),
    list: (folder) => attempt(() => readdirSync(folder)),
    text(path, maxBytes) {
      const stats = stat(path);
      // The kernel's own files claim to be empty, and reading some of them waits for ever.
      if (stats?.isFile() && stats.size === 0) return "";
      const text =
        stats?.isFile() && stats.size <= maxBytes ? attempt(() => readFileSync(path, "utf8")) : undefined;
      return text?.includes("\0") ? undefined : text;
    },
    gitStatus,
  };
}
