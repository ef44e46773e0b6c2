import fs from "node:fs";
import { dirname, join } from "node:path";
import { childOf, codeOf, namesIn, native, randomName, statsOf } from "../files.js";
import { SMALL_FILE_BYTES } from "../look/keep.js";
import { Pace } from "../pace.js";
import type { FileEntry } from "../store/entry.js";
import { idOf, type Objects, readSmallFile, streamFile } from "../store/objects.js";
import type { Failure, Step } from "./step.js";

const OWNER_ALL = 0o700;

/** The owner may empty a read-only folder, once it is opened. */
async function removeTree(path: string): Promise<void> {
  const stats = statsOf(path);
  if (!stats?.isDirectory()) return stats && fs.unlinkSync(native(path));
  fs.chmodSync(native(path), OWNER_ALL);
  for (const name of await namesIn(path, stats)) await removeTree(childOf(path, name));
  fs.rmdirSync(native(path));
}

async function writeCopy(
  objects: Objects,
  { id, size, mode, heldBy }: FileEntry,
  path: string,
): Promise<void> {
  const source = objects.pathOf(id);
  let found: string | undefined = id;
  if (heldBy === "link") fs.linkSync(source, native(path));
  else if (size > SMALL_FILE_BYTES) found = await streamFile(source, size, path);
  else {
    const content = readSmallFile(source);
    fs.writeFileSync(native(path), content, { mode: 0o600, flag: "wx" });
    found = idOf(content);
  }
  // A longer id is from a SHA-256 repository, which has checked it.
  if (found?.length === id.length && found !== id) throw new Error("its saved copy is damaged");
  fs.chmodSync(native(path), mode);
}

/** Each file is replaced in one step, so none is ever half written. Returns the paths that were changed. */
export async function carryOut(objects: Objects, steps: readonly Step[], failed: Failure[]): Promise<Step[]> {
  const pace = new Pace();
  const done: Step[] = [];
  /** Set last and deepest first, since a read-only folder cannot be filled. */
  const modes = new Map<string, number>();
  const opened = new Set<string>();

  function openFolder(folder: string): void {
    if (opened.has(folder)) return;
    opened.add(folder);
    const stats = statsOf(folder);
    if (!stats) fs.mkdirSync(native(folder), { recursive: true });
    else if (!stats.isDirectory()) throw new Error(`${folder} is not a folder`);
    else if ((stats.mode & OWNER_ALL) !== OWNER_ALL) {
      if (!modes.has(folder)) modes.set(folder, stats.mode & 0o7777);
      fs.chmodSync(native(folder), stats.mode | OWNER_ALL);
    }
  }

  async function take({ path, current, wanted }: Step): Promise<void> {
    openFolder(dirname(path));
    if (!wanted) return current?.kind === "folder" ? fs.rmdirSync(native(path)) : fs.unlinkSync(native(path));
    if (wanted.kind === "folder") {
      if (!statsOf(path)?.isDirectory()) {
        await removeTree(path);
        fs.mkdirSync(native(path), OWNER_ALL);
      }
      return void modes.set(path, wanted.mode);
    }
    const partial = join(dirname(path), `.clawsentry-${randomName()}`);
    try {
      if (wanted.kind === "file") await writeCopy(objects, wanted, partial);
      else fs.symlinkSync(native(wanted.target), native(partial));
      if (statsOf(path)?.isDirectory()) await removeTree(path);
      fs.renameSync(native(partial), native(path));
    } finally {
      await removeTree(partial);
    }
  }

  const removals = steps.filter(({ wanted }) => !wanted).reverse();
  const blocked: string[] = [];
  for (const step of [...removals, ...steps.filter(({ wanted }) => wanted)]) {
    try {
      if (blocked.some((folder) => step.path.startsWith(folder)))
        throw new Error("its folder could not be made");
      await take(step);
      done.push(step);
    } catch (error) {
      if (step.wanted?.kind === "folder") blocked.push(childOf(step.path, ""));
      // A folder that the call made stays while it holds something else.
      const stays = !step.wanted && codeOf(error) === "ENOTEMPTY";
      if (!stays) failed.push({ path: step.path, reason: (error as Error).message });
    }
    if (pace.needsRest) await pace.rest();
  }
  for (const [folder, mode] of [...modes].sort(([a], [b]) => b.length - a.length))
    if (statsOf(folder)?.isDirectory()) fs.chmodSync(native(folder), mode);
  return done;
}
