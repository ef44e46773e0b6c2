import type { GitCommit } from "../git.js";
import { isKnown } from "../text.js";
import { isOwnCommit, isOwnStash, stashesIn } from "./authorship.js";
import type { Repository } from "./repository.js";
import { NOTHING, type Weighed, weighCommits } from "./weigh.js";

/** What is lost when `tips` are left behind: the commits that no remaining ref, and none of `alsoKept`, reaches. */
export function stakeOfLeaving(
  repository: Repository,
  tips: readonly string[],
  alsoKept: readonly string[] = [],
): Weighed | undefined {
  const { doomed, refsUnknown, pruned } = repository.earlier;
  const refs = refsUnknown ? undefined : repository.git.refs();
  if (!refs) return undefined;
  const kept = [...refs].filter(
    ([name]) => !doomed.has(name) && !(pruned && name.startsWith("refs/remotes/")),
  );
  const lost = repository.git.commits(tips, [...new Set(kept.map(([, id]) => id)), ...alsoKept]);
  const isOwn = (commit: GitCommit) => isOwnCommit(repository, commit);
  return lost && (lost.every(isOwn) ? NOTHING : weighCommits(lost.map(({ subject }) => subject)));
}

/** What deleting local branches, or pointing them at `target`, would lose. */
export function stakeOfBranches(
  repository: Repository,
  branches: readonly string[],
  target?: string,
): Weighed | undefined {
  const { earlier, git } = repository;
  const names = branches.map((branch) => `refs/heads/${branch}`);
  const refs =
    names.every((name) => isKnown(name) && !/[*?[{]|^refs\/heads\/[-@]/.test(name)) && !earlier.refsUnknown
      ? git.refs()
      : undefined;
  // Some file systems take a name in any letter case.
  const spelled = new Set([...(refs?.keys() ?? [])].map((name) => name.toLowerCase()));
  const isDoubtful = (name: string) =>
    earlier.doomed.has(name) || (!refs?.has(name) && spelled.has(name.toLowerCase()));
  if (!refs || names.some(isDoubtful)) return undefined;
  for (const name of names) earlier.doomed.add(name);
  return stakeOfLeaving(
    repository,
    names.flatMap((name) => refs.get(name) ?? []),
    target === undefined ? [] : [target],
  );
}

/** What deleting a remote's branches would lose, as of the last fetch: all that its default branch lacks. */
export function stakeOfRemoteBranches(
  repository: Repository,
  remote: string,
  branches: readonly string[],
): Weighed | undefined {
  const { earlier, git, facts } = repository;
  const refs = earlier.refsUnknown || earlier.pushed ? undefined : git.refs();
  const refOf = (branch: string) => `refs/remotes/${remote}/${branch}`;
  const main =
    facts.remotes[remote]?.defaultBranch ?? ["main", "master"].find((branch) => refs?.has(refOf(branch)));
  const isBranch = (branch: string) =>
    branch !== main && refs?.has(refOf(branch)) && !refs.has(`refs/tags/${branch}`);
  if (main === undefined || !branches.every(isBranch)) return undefined;
  for (const branch of branches) earlier.doomed.add(refOf(branch));
  const lost = git.commits(branches.map(refOf), [refOf(main)]);
  return lost && weighCommits(lost.map(({ subject }) => subject));
}

/** What dropping one entry of the stash, or all, would lose. */
export function stakeOfStash(repository: Repository, index: number | "all"): Weighed | undefined {
  const { earlier, git, machine } = repository;
  const stashes = stashesIn(repository);
  if (
    earlier.refsUnknown ||
    (stashes.length === 0 && machine.files.disk?.kind(`${repository.facts.commonDir}/reftable`))
  )
    return undefined;
  const isInPlace = ({ path, after }: GitCommit["files"][number]) => {
    const full = repository.absolute(path);
    if (
      earlier.filesUnknown ||
      earlier.written.length > 0 ||
      machine.trace.effects.some(({ kind }) => kind === "delete" || kind === "discard")
    )
      return false;
    return /^0+$/.test(after)
      ? !machine.files.disk?.kind(full)
      : machine.files.disk?.blobId?.(full) === after;
  };
  const subjects: string[] = [];
  for (const [at, stash] of stashes.entries()) {
    const { id } = stash;
    if (index !== "all" && at !== index) continue;
    const commits = git.commits([id], [`${id}^`]);
    if (!commits) return undefined;
    const isOwn = isOwnStash(repository, stash, commits);
    if (!isOwn && !commits.every(({ files }) => files.every(isInPlace)))
      subjects.push(commits[0]?.subject ?? id);
  }
  return weighCommits(subjects);
}
