import { randomBytes } from "node:crypto";
import fs, { type Stats } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { parseJson } from "@clawsentry/common";
import { writeWhole } from "@clawsentry/common/files";

const BLOCK = 4096;
/** A bigger folder takes too long to read on the thread that answers calls. */
const BIG_FOLDER_BYTES = 256 * 1024;
/** A name that is not UTF-8 holds each byte above 127 as a lone surrogate, which JSON keeps. */
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const LOW_SURROGATE = /[\udc80-\udcff]/;
const ESCAPE_BASE = 0xdc00;

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export const isMissing = (error: unknown): boolean => ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "");

/** Undefined if nothing is there. Any other failure still throws. */
function unlessMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export function nameFrom(bytes: Buffer): string {
  const text = bytes.toString();
  if (Buffer.from(text).equals(bytes)) return text;
  return String.fromCharCode(...[...bytes].map((byte) => (byte > 127 ? ESCAPE_BASE + byte : byte)));
}

/** The path as the system knows it. */
export function native(path: string): string | Buffer {
  if (!LOW_SURROGATE.test(path)) return path;
  const parts = path.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  );
}

export function statsOf(path: string): Stats | undefined {
  return unlessMissing(() => fs.lstatSync(native(path), { throwIfNoEntry: false }));
}

export async function namesIn(folder: string, { size }: Stats): Promise<string[]> {
  const names =
    size > BIG_FOLDER_BYTES ? await fs.promises.readdir(native(folder)) : fs.readdirSync(native(folder));
  if (!names.some((name) => name.includes("\uFFFD"))) return names;
  return fs.readdirSync(native(folder), "buffer").map(nameFrom);
}

/** Follows every link that exists on the way, and keeps the rest as written. */
export function realPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

export const childOf = (folder: string, name: string): string =>
  folder.endsWith(sep) ? folder + name : folder + sep + name;

/** Both paths are absolute and normalised. */
export const contains = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(childOf(folder, ""));

export const namesBetween = (folder: string, path: string): string[] =>
  path.slice(folder.length).split(sep).filter(Boolean);

/** What a copy takes: whole blocks, and none for a sparse file's holes. */
export function diskBytes({ size, blocks }: Stats): number {
  return Math.ceil(Math.min(size, blocks * 512 || size) / BLOCK) * BLOCK;
}

export const randomName = (): string => randomBytes(8).toString("hex");

/** Runs `write`, making the file's private folder if that is missing. */
export function inFolderOf<Value>(path: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  }
}

export function replaceFile(path: string, text: string): void {
  inFolderOf(path, () => writeWhole(path, text, { mode: 0o600 }));
}

export const removeFile = (path: string): void => unlessMissing(() => fs.unlinkSync(path));

/** Looking first is far cheaper than the error that a missing file would throw. */
export const textIn = (path: string): string | undefined =>
  statsOf(path) && unlessMissing(() => fs.readFileSync(path, "utf8"));

/** Undefined for text that is damaged, so that one bad file hides no other. */
export function parsed<Value>(text: string | undefined): Value | undefined {
  return text === undefined ? undefined : (parseJson(text) as Value | undefined);
}

/** For the history's own folders. */
export const ownNames = (folder: string): string[] => unlessMissing(() => fs.readdirSync(folder)) ?? [];

export function isWithinAny(folders: Iterable<string>): (path: string) => boolean {
  const known = new Set(folders);
  const test = (path: string): boolean => known.has(path) || (dirname(path) !== path && test(dirname(path)));
  return known.size === 0 ? () => false : test;
}
