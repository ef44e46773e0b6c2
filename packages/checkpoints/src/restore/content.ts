import { blobSizes, readBlobs } from "../git/run.js";
import type { FileEntry, Snapshot } from "../store/entry.js";
import type { Objects } from "../store/objects.js";

/** Reads from git those files that the history does not hold itself. What no repository has is left out. */
export async function* fromGit(
  objects: Objects,
  files: readonly FileEntry[],
  snapshots: readonly Snapshot[],
) {
  const absent = new Set(files.flatMap((file) => (objects.holds(file) ? [] : file.id)));
  const gitDirs = snapshots.flatMap(({ repositories }) => repositories.map(({ commonDir }) => commonDir));
  for (const gitDir of new Set(gitDirs)) {
    for await (const blob of readBlobs(gitDir, await blobSizes(gitDir, [...absent]))) {
      absent.delete(blob.id);
      yield blob;
    }
  }
}
