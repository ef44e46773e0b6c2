import {
  chmodSync,
  chownSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import { unlessMissing, writePrivate } from "@clawsentry/common/files";

/** A file's text before and after; undefined is no file. */
export interface FileChange {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

const BOM = "\uFEFF";

/** Refuses what is not UTF-8, since writing it back would change its bytes. */
export function readText(path: string): string | undefined {
  const bytes = unlessMissing(() => readFileSync(path));
  return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
}

/** Works out an edit and changes nothing. `edit` sees no byte order mark, and the file keeps it. */
export function planChange(path: string, edit: (text: string | undefined) => string | undefined): FileChange {
  try {
    const before = readText(path);
    const mark = before?.startsWith(BOM) ? BOM : "";
    const after = edit(before?.slice(mark.length));
    return { path, before, after: after === undefined ? undefined : mark + after };
  } catch (error) {
    throw new Error(
      `Cannot use ${path}, so it was left as it is: ${(error as Error).message.split("\n")[0]}`,
    );
  }
}

/** Replaces the file in one step, through any symlink, keeping its mode and owner. Returns the backup's path. */
export function applyChange(
  { path, before, after }: FileChange,
  options = { backup: true },
): string | undefined {
  if (after === before) return undefined;
  if (readText(path) !== before)
    throw new Error(`${path} changed meanwhile, so it was left as it is. Try again.`);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && before === undefined) throw new Error(`${path} is a link to a file that does not exist.`);
  const target = isLink ? realpathSync(path) : path;
  const stamp = new Date().toISOString().replace(/\D/g, "");
  const backup = before !== undefined && options.backup ? `${path}.clawsentry-${stamp}.bak` : undefined;
  if (backup) copyFileSync(target, backup);
  if (after === undefined && !isLink) {
    rmSync(path);
    return backup;
  }
  const old = statSync(target, { throwIfNoEntry: false });
  mkdirSync(dirname(target), { recursive: true });
  writePrivate(target, after ?? (path.endsWith(".json") ? "{}\n" : ""), (draft) => {
    if (old && old.uid !== process.getuid?.()) chownSync(draft, old.uid, old.gid);
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, target);
  });
  return backup;
}

/** The stretch of lines that differs, with `-` and `+` before them. */
export function describeChange({ before, after }: FileChange): string[] {
  const [old = [], fresh = []] = [before, after].map((text) => text?.split(/\r?\n/));
  const only = (lines: string[], others: string[], sign: string) => {
    let head = 0;
    while (head < lines.length && lines[head] === others[head]) head++;
    let tail = 0;
    while (
      tail < Math.min(lines.length, others.length) - head &&
      lines.at(-1 - tail) === others.at(-1 - tail)
    )
      tail++;
    return lines.slice(head, lines.length - tail).map((line) => `${sign} ${line}`);
  };
  return [...only(old, fresh, "-"), ...only(fresh, old, "+")];
}
