import type { PathInfo } from "../../effect.js";
import { stakeOfLeaving } from "../../stakes/commits.js";
import { type Restoring, stakeOfCleaning, stakeOfRestoring } from "../../stakes/discarding.js";
import type { Repository } from "../../stakes/repository.js";
import { isAtStake } from "../../stakes/stake.js";
import { isLockFile, type Weighed } from "../../stakes/weigh.js";
import { isKnown, UNKNOWN } from "../../text.js";
import type { Invocation } from "../invocation.js";
import type { Action } from "../program.js";
import { inScratchRepository, namesOtherRepository, pathsIn, weighing } from "./git-place.js";
import { isSettled } from "./git-refs.js";

/** `src/a.py` and `.` are paths; `main`, `v1.2` and `feature/x` are not. */
const LOOKS_LIKE_PATH =
  /^(?:\.{1,2}|src)(?:\/|$)|^:\/|^\/|\/$|\*|(?:^|\/)\.\w|\.[A-Za-z][A-Za-z\d]{0,7}$(?<!\.x)|(?:^|\/)(?:Makefile|Dockerfile|Gemfile|LICENSE|README)$/;
const BRANCH_PREFIX =
  /^(?:origin|upstream|feature|feat|fix|bugfix|hotfix|release|chore|dependabot|renovate)\//;

const MAX_NAMED_PATHS = 3;

type Loss = "edits" | "untracked";
/** Weighs the loss of some paths, given from the repository's root. */
type Weigher = (repository: Repository, paths: string[]) => Weighed | undefined;

/** Whether discarding at this path is routine, whatever git would say. */
function isRoutine({ machine: { files, site } }: Invocation, what: Loss, info: PathInfo): boolean {
  if (info.covers) return false;
  if (what === "untracked") return info.role === "regenerable";
  if (isLockFile(info.path)) return true;
  // Only tracked files have edits, so a name like output's is believed only where git cannot be asked.
  if (files.disk?.askGit) return false;
  const untouched = site.known.changes.size === 0 && !info.pattern;
  return (
    info.role === "regenerable" ||
    (untouched && files.disk?.kind(info.path) === "file" && files.disk.gitStatus(info.path) === "clean")
  );
}

/** Loses the edits to, or the untracked files among, `pathspecs`. With none it is the whole tree. */
function discardPaths(
  run: Invocation,
  what: Loss,
  pathspecs: readonly string[],
  weigher?: Weigher,
  { source, sparesConflicts: onlyIfKnown }: Restoring = { source: UNKNOWN },
): void {
  const { files, site, cwd } = run.machine;
  const { workspace = cwd } = site.layout;
  const root =
    (isKnown(cwd) && files.disk?.kind(cwd) && files.disk.repository?.(cwd)?.root) ||
    (cwd.startsWith(workspace) ? workspace : cwd);
  const named = pathspecs.map((path) => files.describe(path.replace(/^:\//, () => `${root}/`)));
  const atRisk = named.filter((info) => !isRoutine(run, what, info));
  const paths = named.length > 0 ? atRisk : [files.describe(what === "edits" ? root : cwd)];
  // A throwaway clone may be deleted outright, so it may be reset too.
  const isThrowaway = ({ zone, path }: PathInfo) =>
    zone === "scratch" && (files.isFetched(path) || (files.isOwn(path) && inScratchRepository(run)));
  if (paths.length === 0 || (!namesOtherRepository(run) && paths.every(isThrowaway))) return;

  const scope = pathspecs.length > 0 ? pathspecs : [what === "edits" ? ":/" : "."];
  const weighed = weigher && weighing(run, (repository) => weigher(repository, pathsIn(repository, scope)));
  if (!weighed && onlyIfKnown) return;
  const changedHere = (path: string) =>
    files.isOwn(path) ||
    (what === "edits" && !files.disk?.askGit && site.known.get(path)?.content !== undefined);
  const own =
    named.length > 0 && paths.every((info) => !info.pattern && !info.covers && changedHere(info.path));
  const names = paths.map((info) => info.path);
  const wording =
    names.length > MAX_NAMED_PATHS ? `${names[0]} and ${names.length - 1} other paths` : undefined;
  const onlyReverts = source === undefined || source === "HEAD" || source === "@" || undefined;
  run.machine.emit("discard", names.join(", "), { what, paths, own, onlyReverts, ...weighed }, wording);
}

function restoring(run: Invocation, { source, ...options }: Restoring): Weigher {
  return (repository, paths) => {
    if (source !== undefined && source !== "HEAD" && !isSettled(repository, source)) return undefined;
    const weighed = stakeOfRestoring(repository, paths, {
      ...options,
      source,
      recursive: run.has("--recurse-submodules"),
    });
    if (source !== undefined && source !== "HEAD") repository.earlier.revisions.push(source);
    return weighed;
  };
}

/** For commands whose source is not worked out. */
export const discardsAllEdits: Action = (run) => discardPaths(run, "edits", []);

export const resetsHard: Action = (run) => {
  const [source = "HEAD"] = run.operands;
  discardPaths(
    run,
    "edits",
    [],
    (repository, paths) => {
      const { earlier, facts } = repository;
      const branches = [facts.branch, ...earlier.branches].flatMap((name) =>
        name ? `refs/heads/${name}` : [],
      );
      const wasMoved = branches.some((name) => earlier.doomed.has(name));
      const files = restoring(run, { source })(repository, paths);
      if (!files || source === "HEAD") return files;
      if (wasMoved || earlier.detached) return undefined;
      for (const name of branches) earlier.doomed.add(name);
      const commits = stakeOfLeaving(
        repository,
        ["HEAD", ...branches.slice(Number(facts.branch !== undefined))],
        [source],
      );
      if (commits && !isAtStake(commits)) return files;
      return isAtStake(files) && !files.own ? files : commits;
    },
    { source },
  );
};

/** Without `--force`, git keeps every edit or refuses. */
export const switches: Action = (run) => {
  const [given] = run.operands;
  const created = run.has("-b -c --create");
  if (run.has("-f --force --discard-changes")) {
    const source = given ?? (run.has("--orphan") ? UNKNOWN : "HEAD");
    discardPaths(
      run,
      "edits",
      [],
      (repository, paths) => {
        const weighed = restoring(run, { source })(repository, paths);
        repository.earlier.detached ||= given !== undefined || created;
        return weighed;
      },
      { source },
    );
  } else if (!run.has("-B -C --force-create --orphan -m --merge -p --patch")) {
    weighing(run, ({ earlier, facts, machine }) => {
      if (given !== undefined) earlier.revisions.push(given);
      const isBranch =
        given !== undefined &&
        !created &&
        !run.has("-d --detach") &&
        machine.files.disk?.kind(`${facts.commonDir}/refs/heads/${given}`) === "file";
      if (isBranch) earlier.branches.push(given);
      else earlier.detached = true;
      return true;
    });
  }
};

export const checkout: Action = (run) => {
  const { beforeDashes } = run.parsed;
  const { files } = run.machine;
  const isPath = (word: string) =>
    LOOKS_LIKE_PATH.test(word) || files.disk?.kind(files.resolve(word)) !== undefined;
  const [first = ""] = run.operands;
  const sparesConflicts = run.has("--ours --theirs");
  const startsWithPath = first !== "" && (sparesConflicts || (isPath(first) && !BRANCH_PREFIX.test(first)));
  const start = beforeDashes ?? (startsWithPath ? 0 : 1);
  const paths = run.operands.slice(start);
  const source = start > 0 ? first : undefined;
  if (run.has("--pathspec-from-file")) discardsAllEdits(run);
  else if (paths.length === 0 || run.has("-b -B --orphan")) switches(run);
  else {
    // Git takes a word that names both a file and a branch for the branch.
    const mayBeBranch = beforeDashes === undefined && start === 0 && !LOOKS_LIKE_PATH.test(first);
    const weigher: Weigher = (repository, scope) =>
      mayBeBranch && repository.git.refs()?.has(`refs/heads/${first}`) !== false
        ? undefined
        : restoring(run, { source, sparesConflicts })(repository, scope);
    discardPaths(run, "edits", paths, weigher, { source, sparesConflicts });
  }
};

export const restore: Action = (run) => {
  const staged = run.has("-S --staged");
  if (staged && !run.has("-W --worktree")) return;
  const sparesConflicts = run.has("--ours --theirs");
  const source = run.value("-s --source") ?? (staged ? "HEAD" : undefined);
  const paths = run.has("--pathspec-from-file") ? [] : run.operands;
  discardPaths(run, "edits", paths, restoring(run, { source, sparesConflicts }), { source, sparesConflicts });
};

export const clean: Action = (run) =>
  discardPaths(run, "untracked", run.operands, (repository, paths) =>
    stakeOfCleaning(repository, paths, {
      untracked: !run.has("-X"),
      ignored: run.has("-x -X"),
      folders: run.has("-d") || run.operands.length > 0,
      spared: run.values("-e --exclude"),
    }),
  );

/** Without `--force`, git refuses to remove what it could not bring back. */
export const remove: Action = (run) => {
  if (run.has("--cached")) return;
  const { files } = run.machine;
  // Forced, it does no more than the deletes below, but its wildcards reach further than the shell's.
  if (run.has("-f --force") && run.operands.every((path) => /^[^:*?[]+$/.test(path)))
    weighing(run, () => true);
  for (const path of run.operands) {
    const { covers, role } = files.describe(path);
    const guarded = covers !== undefined || role === "settings" || role === "protected";
    if (guarded || run.has("-f --force")) files.delete(path, { recursive: run.has("-r") });
  }
};
