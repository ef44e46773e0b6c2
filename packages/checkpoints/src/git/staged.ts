import { join } from "node:path";
import { nameFrom, textIn } from "../files.js";
import { Pace } from "../pace.js";
import type { Entry, Listing, Repository } from "../store/entry.js";
import type { Store } from "../store/store.js";
import { blobSizes, git, readBlobs } from "./run.js";

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const STAGED_FILE = /:\d+ 100(\d+) \w+ (\w+) [AMT]\0([^\0]+)\0/g;

export const configOf = ({ commonDir }: Repository): string => textIn(join(commonDir, "config")) ?? "";

/** The index's files that differ from the last commit's. */
export async function stagedFiles({ gitDir }: Repository) {
  const against = (tree: string) => git(gitDir, ["diff-index", "--cached", "--no-renames", "-z", tree, "--"]);
  // Before the first commit there is no HEAD.
  const output = await against("HEAD").catch(() => against(EMPTY_TREE));
  return [...output.toString("latin1").matchAll(STAGED_FILE)].map(([, mode = "", id = "", name = ""]) => ({
    name: nameFrom(Buffer.from(name, "latin1")),
    mode: Number.parseInt(mode, 8),
    id,
  }));
}

/** Copies the staged versions, which a reset would leave to git's garbage collector. */
export async function saveStaged(store: Store, repository: Repository): Promise<Listing | undefined> {
  const { objects, listings, limits } = store;
  const files = await stagedFiles(repository).catch(() => []);
  if (files.length === 0) return undefined;
  const sizes = await blobSizes(
    repository.gitDir,
    files.map(({ id }) => id),
  );
  const pace = new Pace();
  const entries = new Map<string, Entry>();
  const wanted = new Map<string, number>();
  let room = limits.maxFileBytes;
  for (const { name, mode, id } of files) {
    const size = sizes.get(id);
    if (size === undefined) continue;
    if (!objects.reuse(id, size) && size <= room) {
      wanted.set(id, size);
      room -= size;
    }
    entries.set(name, { kind: "file", id, mode, size, mtime: 0, stamp: "", born: 0, bytes: size });
    if (pace.needsRest) await pace.rest();
  }
  for await (const { id, content } of readBlobs(repository.gitDir, wanted)) {
    objects.put(content, id);
    if (pace.needsRest) await pace.rest();
  }
  return listings.update(undefined, entries);
}
