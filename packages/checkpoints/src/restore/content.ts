import { rm } from "node:fs/promises";
import { join } from "node:path";
import { randomName, statsOf } from "../files.js";
import { blobSizes, readBlobs } from "../git/run.js";
import type { FileEntry, FolderEntry, Snapshot } from "../store/entry.js";
import { changesAt } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { carryOut } from "./carry-out.js";

/** Writes out a saved `.git` folder, so that git can read from it. */
async function unpack({ listings, objects }: Store, copy: FolderEntry, path: string): Promise<void> {
  const changes = await changesAt(listings, { path, before: copy });
  await carryOut(
    objects,
    changes.flatMap(({ path, before }) => (before?.kind === "gap" ? [] : { path, wanted: before })),
    [],
  );
}

/** Reads from git those files that the history does not hold itself. What no repository has is left out. */
export async function* fromGit(store: Store, files: readonly FileEntry[], snapshots: readonly Snapshot[]) {
  const absent = new Set(files.flatMap((file) => (store.objects.holds(file) ? [] : file.id)));
  async function* readFrom(gitDir: string) {
    for await (const blob of readBlobs(gitDir, await blobSizes(gitDir, [...absent]))) {
      absent.delete(blob.id);
      yield blob;
    }
  }

  const repositories = snapshots.flatMap((snapshot) => snapshot.repositories);
  for (const gitDir of new Set(repositories.map(({ commonDir }) => commonDir)))
    if (statsOf(gitDir)) yield* readFrom(gitDir);
  const copies = new Map(
    repositories.flatMap(({ copy }) => (copy ? [[copy.listing.id, copy] as const] : [])),
  );
  for (const copy of copies.values()) {
    if (absent.size === 0) return;
    const gitDir = join(store.directory, `${randomName()}.partial`);
    try {
      await unpack(store, copy, gitDir);
      yield* readFrom(gitDir);
    } finally {
      await rm(gitDir, { recursive: true, force: true });
    }
  }
}
