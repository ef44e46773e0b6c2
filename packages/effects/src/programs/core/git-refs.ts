import type { EffectFacts } from "../../effect.js";
import { parentOf } from "../../paths/resolve.js";
import { noteApplied, noteCommit, noteStash } from "../../stakes/authorship.js";
import {
  stakeOfBranches,
  stakeOfLeaving,
  stakeOfRemoteBranches,
  stakeOfStash,
} from "../../stakes/commits.js";
import { stakeOfWorktree } from "../../stakes/discarding.js";
import { Repository } from "../../stakes/repository.js";
import { isAtStake } from "../../stakes/stake.js";
import { NOTHING, type Weighed } from "../../stakes/weigh.js";
import type { Invocation } from "../invocation.js";
import type { Action } from "../program.js";
import { inScratchRepository, repositoryOf, weighing } from "./git-place.js";

export const SHARED_BRANCH =
  /(?:^|[:/])(?:main|master|trunk|develop|prod(?:uction)?|release(?:[/-].*)?|stable)$/;
/** Something is deployed from these, merged or not. */
const DEPLOYED_BRANCH = /^(?:stag(?:e|ing)|dev(?:elopment)?|qa|uat|next|beta|gh-pages|v?\d[\d.x]*)$/;

export function discards(
  what: EffectFacts["discard"]["what"],
  stakeIn?: (run: Invocation) => Weighed | undefined,
): Action {
  return (run) => {
    if (!inScratchRepository(run)) run.causes("discard", { what, paths: [], own: false, ...stakeIn?.(run) });
  };
}

/** A name such as `HEAD~2` means another commit once the call has moved the head. */
export function isSettled({ earlier }: Repository, revision: string): boolean {
  const name = revision.replace(/[~^].*/, "");
  const followsHead = /^(?:HEAD|ORIG_HEAD)$|@/.test(name) && earlier.revisions.length > 0;
  return !followsHead && !earlier.doomed.has(`refs/heads/${name}`) && name !== "FETCH_HEAD";
}

export const deletesBranches = discards("branch", (run) =>
  run.has("-r --remotes")
    ? undefined
    : weighing(run, (repository) => stakeOfBranches(repository, run.operands)),
);

/** Pointing a shared branch somewhere else leaves its own commits behind. */
export function movesSharedBranch(pick: (run: Invocation) => readonly (string | undefined)[]): Action {
  return (run) => {
    const [branch = "", target] = pick(run);
    if (target === undefined || !SHARED_BRANCH.test(branch)) return;
    discards("branch", () =>
      weighing(run, (repository) => {
        const weighed = isSettled(repository, target)
          ? stakeOfBranches(repository, [branch.replace(/^refs\/heads\//, "")], target)
          : undefined;
        repository.earlier.loseTrack();
        return weighed;
      }),
    )(run);
  };
}

/** `git push --delete`. Nothing is lost with a branch that the remote's default branch has merged. */
export const deletesRemoteBranches: Action = (run) => {
  const [remote = "", ...refs] = run.operands;
  const branches = refs.map((ref) => ref.replace(/^:?(?:refs\/heads\/)?/, ""));
  const onlyDeletes =
    refs.length > 0 &&
    !run.has("--prune") &&
    (run.has("-d --delete") || refs.every((ref) => ref.startsWith(":")));
  const isShared = branches.some((branch) => SHARED_BRANCH.test(branch) || DEPLOYED_BRANCH.test(branch));
  const weighed =
    onlyDeletes && !isShared
      ? weighing(run, (repository) => stakeOfRemoteBranches(repository, remote, branches))
      : undefined;
  if (weighed && !isAtStake(weighed)) run.machine.network.send(remote, "");
  else run.causes("destroy", { domain: "repository", stake: weighed?.stake }, "a remote branch or tag");
};

const stashIndex = (run: Invocation) => /^(?:stash@\{)?(\d+)\}?$/.exec(run.operands[0] ?? "0")?.[1];

export const appliesStash: Action = (run) => {
  const repository = repositoryOf(run);
  if (repository) noteApplied(repository, Number(stashIndex(run) ?? 0));
};

export const dropsStash = discards("stash", (run) => {
  const index = stashIndex(run);
  if (index === undefined) return undefined;
  return weighing(run, (repository) => {
    const weighed = stakeOfStash(repository, run.name.endsWith("clear") ? "all" : Number(index));
    // The other entries have new numbers.
    repository.earlier.refsUnknown = true;
    return weighed;
  });
});

export const stashes: Action = (run) => {
  const repository =
    /^(?:push|save)?$/.test(run.operands[0] ?? "") || run.parsed.beforeDashes === 0
      ? repositoryOf(run)
      : undefined;
  if (repository) noteStash(repository);
};

export const commits: Action = (run) => {
  const [message] = run.values("-m --message");
  const repository = message === undefined || run.has("--amend") ? undefined : repositoryOf(run);
  if (repository) noteCommit(repository, message ?? "");
};

export const addsWorktree: Action = (run) => {
  const { files, site, cwd } = run.machine;
  const folder = files.resolve(run.operands[0] ?? "");
  const worktreeOf = files.disk?.kind(folder) ? undefined : files.disk?.repository?.(cwd)?.commonDir;
  if (worktreeOf) site.known.set(folder, { created: true, worktreeOf });
};

export const removesWorktree: Action = (run) => {
  const { machine } = run;
  const folder = machine.files.resolve(run.operands[0] ?? "");
  const forced = run.has("-f --force");
  // Git can show nothing of one that this very call adds. Only a stash could bring the user's work into it unseen.
  const popsStash = machine.trace.effects.some((each) => each.kind === "exec" && each.argv.includes("pop"));
  if (machine.site.known.changes.get(folder)?.worktreeOf && !popsStash)
    return machine.files.delete(folder, { recursive: true });
  const weighed = weighing(run, ({ facts }) => {
    const worktree = Repository.at(machine, folder);
    if (
      worktree?.facts.root !== machine.files.disk?.realPath(folder) ||
      worktree?.facts.commonDir !== facts.commonDir
    )
      return undefined;
    const detached = worktree.facts.branch === undefined ? stakeOfLeaving(worktree, ["HEAD"]) : NOTHING;
    return detached && !isAtStake(detached)
      ? stakeOfWorktree(worktree, parentOf(facts.commonDir), forced)
      : detached;
  });
  const path = machine.files.describe(folder);
  if ((forced || weighed) && !inScratchRepository(run))
    machine.emit("discard", path.path, { what: "worktree", paths: [path], own: false, ...weighed });
};
