import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { attempt } from "@clawsentry/common";

const MAX_LINKS = 16;
const MAX_HASHED_BYTES = 1024 * 1024;

export function stat(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

const isRoot = (path: string): boolean => dirname(path) === path;

/** `exists` is asked first, which is far cheaper than the error that a missing path would throw. */
function followLinks(path: string, links = 0, exists = existsSync(path)): string {
  const real = exists && attempt(() => realpathSync.native(path));
  if (real) return real;
  if (isRoot(path)) return path;
  // Of the names that are missing, only the first can be a link.
  let [first, above] = [path, dirname(path)];
  while (!existsSync(above) && !isRoot(above)) [first, above] = [above, dirname(above)];
  const folder = followLinks(above, links, true);
  // Writing through a link whose target is missing creates that target.
  const target = links < MAX_LINKS && linkTarget(first);
  if (!target && folder === above) return path;
  const start = target ? followLinks(resolve(folder, target), links + 1) : join(folder, basename(first));
  return first === path ? start : join(start, path.slice(first.length));
}

function linkTarget(path: string): string | undefined {
  return attempt(() =>
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined,
  );
}

export function realPath(path: string): string {
  return process.platform === "win32" ? followLinks(path).replaceAll("\\", "/") : followLinks(path);
}

export function list(folder: string): string[] | undefined {
  return attempt(() => readdirSync(folder));
}

function bytes(path: string, maxBytes: number): Buffer | undefined {
  const stats = stat(path);
  if (!stats?.isFile() || stats.size > maxBytes) return undefined;
  // The kernel's own files claim to be empty, and reading some of them waits for ever.
  return stats.size === 0 ? Buffer.alloc(0) : attempt(() => readFileSync(path));
}

export function text(path: string, maxBytes: number): string | undefined {
  const content = bytes(path, maxBytes);
  return content?.includes(0) ? undefined : content?.toString();
}

export function firstLine(path: string): string | undefined {
  const stats = stat(path);
  if (!stats?.isFile() || stats.size === 0) return undefined;
  return attempt(() => {
    const [descriptor, start] = [openSync(path, "r"), Buffer.alloc(128)];
    try {
      return start.toString("utf8", 0, readSync(descriptor, start)).split("\n", 1)[0];
    } finally {
      closeSync(descriptor);
    }
  });
}

export function blobId(path: string): string | undefined {
  const content = bytes(path, MAX_HASHED_BYTES);
  if (!content) return undefined;
  const hash = process.getBuiltinModule("node:crypto").createHash("sha1");
  return hash.update(`blob ${content.length}\0`).update(content).digest("hex");
}
