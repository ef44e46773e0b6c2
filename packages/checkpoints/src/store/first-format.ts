import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { contains, diskBytes, ownNames, parsed, statsOf, textIn } from "../files.js";
import type { SavedRef } from "../git/commits.js";
import { repositoryAround } from "../git/repository.js";
import type { Entry } from "./entry.js";
import type { Store } from "./store.js";
import { CHECKPOINT_ID, type Checkpoint, type Saved } from "./timeline.js";

// Version 1 gave each checkpoint a folder, with a file's bytes in `files/<its index>`.
interface Contents {
  /** Parents come before their children. */
  entries: (
    | { type: "file"; path: string; mode: number; size: number }
    | { type: "directory"; path: string; mode: number }
    | { type: "symlink"; path: string; target: string }
  )[];
  refs: SavedRef[];
}

export function firstFormatCheckpoints(directory: string): Checkpoint[] {
  return ownNames(directory).flatMap((id) => {
    if (!CHECKPOINT_ID.test(id)) return [];
    const found = parsed<Checkpoint>(textIn(join(directory, id, "checkpoint.json")));
    if (found?.version !== 1 || found.id !== id) return [];
    return { ...found, kind: /^undo \w{8}$/.test(found.cause) ? "restore" : "call" };
  });
}

/** Reads one as today's, copying its files among the objects. Its own folder stays as it is. */
export async function readFirstFormat(store: Store, checkpoint: Checkpoint): Promise<Saved> {
  const { objects, listings } = store;
  const { id, workspace } = checkpoint;
  const folder = join(store.directory, id);
  const damaged = (what: string) =>
    new Error(`The checkpoint's copy of ${what} is damaged, so nothing was restored.`);
  const contents = parsed<Contents>(textIn(join(folder, "contents.json")));
  if (!contents) throw damaged("its list of files");

  const children = new Map<string, Map<string, Entry>>();
  for (const [index, saved] of [...contents.entries.entries()].reverse()) {
    const path = join(workspace, saved.path);
    if (!contains(workspace, path)) throw damaged(saved.path);
    let entry: Entry;
    if (saved.type === "symlink") entry = { kind: "symlink", target: saved.target };
    else if (saved.type === "directory") {
      entry = {
        kind: "folder",
        mode: saved.mode,
        listing: listings.update(undefined, children.get(path) ?? new Map()),
      };
      children.delete(path);
    } else {
      const copy = join(folder, "files", String(index));
      const stats = statsOf(copy);
      const content = stats && (await objects.putFile(copy, stats.size, () => false));
      if (!content) throw damaged(saved.path);
      const { size } = stats;
      entry = {
        kind: "file",
        id: content,
        mode: saved.mode,
        size,
        mtime: 0,
        stamp: "",
        born: 0,
        bytes: diskBytes(stats),
      };
    }
    children.set(dirname(path), (children.get(dirname(path)) ?? new Map()).set(basename(path), entry));
  }
  const named = [...children].flatMap(([parent, entries]) =>
    [...entries].map(([name, entry]) => ({ path: join(parent, name), entry })),
  );

  const { refs } = contents;
  const gitDir = repositoryAround(workspace)?.commonDir ?? join(workspace, ".git");
  const commits =
    refs.length > 0 ? [{ gitDir, refs, pack: objects.put(readFileSync(join(folder, "commits.pack"))) }] : [];
  const targets = named.map(({ path }) => path);
  return {
    checkpoint,
    key: id,
    before: { roots: named, repositories: [] },
    targets,
    stated: [],
    commits,
    stopped: true,
  };
}
