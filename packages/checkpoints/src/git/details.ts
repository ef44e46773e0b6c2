import type { Repository } from "../store/entry.js";
import type { Store } from "../store/store.js";
import { copyGitFolder } from "./own-copy.js";
import { git } from "./run.js";
import { saveStaged } from "./staged.js";

function headOf({ gitDir }: Repository): Promise<string | undefined> {
  return git(gitDir, ["rev-parse", "-q", "--verify", "HEAD"]).then(
    (output) => output.toString().trim(),
    () => undefined,
  );
}

/** Saves what lies inside each repository. That is done again only once its index or commit has changed. */
export async function withDetails(
  store: Store,
  found: Iterable<Repository>,
  earlier: readonly Repository[] = [],
) {
  const repositories: Repository[] = [];
  for (const repository of found) {
    const last = earlier.find(({ root }) => root === repository.root);
    const [staged, head, copy] =
      last?.stamp === repository.stamp
        ? [last.staged, last.head, last.copy]
        : await Promise.all([
            saveStaged(store, repository),
            headOf(repository),
            copyGitFolder(store, repository, last?.copy),
          ]);
    repositories.push({ ...repository, staged, head, copy });
  }
  return repositories;
}
