import type { GitChange } from "../git.js";
import { matchesPattern } from "../paths/glob.js";
import { baseName, isWithin, parentOf } from "../paths/resolve.js";
import { holdsWork, innerRepositories } from "./deleting.js";
import { Repository } from "./repository.js";
import { PathScope, selfAndParents } from "./scope.js";
import { areReplaceable, isNamedLikeOutput, type Weighed, weigh } from "./weigh.js";

const IGNORE_FILE = /(?:^|\/)\.gitignore$/;

export interface Restoring {
  /** The revision that files are taken from. With none it is the index, so staged work stays. */
  source?: string;
  recursive?: boolean;
  /** Taking one side of a conflict is how it is resolved. */
  sparesConflicts?: boolean;
}

/** What git does not track, and would write over when it brings files back or checks a revision out. */
function inTheWay(repository: Repository, scope: PathScope, revision = "HEAD"): GitChange[] | undefined {
  const { git, machine } = repository;
  const differing = revision === "HEAD" ? [] : git.differences(revision);
  const [tracked, changes] = [git.tracked(), git.changes()];
  if (!differing || !tracked || !changes) return undefined;
  const kindOf = (path: string) => machine.files.disk?.kind(repository.absolute(path));
  const obstacles = new Set<string>();
  const edited = changes.filter(({ state }) => state === "edited").map(({ path }) => path);
  for (const path of [...differing, ...edited].filter((each) => scope.has(each))) {
    const nearest = [...selfAndParents(path)].find(kindOf) ?? "";
    if (nearest === path || kindOf(nearest) === "file") obstacles.add(nearest);
  }
  const untracked = changes.filter(({ state }) => state === "untracked" || state === "ignored");
  return [...obstacles].flatMap((path): GitChange | GitChange[] => {
    const [kind, inIndex] = [kindOf(path), tracked.get(path)];
    if (inIndex === "submodule" || (inIndex === "file" && kind === "file")) return [];
    if (inIndex === "folder" && kind === "directory")
      return untracked.filter((change) => isWithin(change.path, path));
    return { path: kind === "directory" ? `${path}/` : path, state: "untracked" };
  });
}

function hasEdits(outer: Repository, submodule: GitChange): boolean {
  const inner = Repository.at(outer.machine, outer.absolute(submodule.path));
  if (!inner) return true;
  const changes = inner.git.changes();
  if (!changes || changes.some((change) => change.state !== "ignored" && holdsWork(change))) return true;
  return innerRepositories(inner, new PathScope(inner, [""])).some((each) => hasEdits(inner, each));
}

/** Named files that only the session has edited are its own, whatever the call's earlier programs add to them. */
function ownEdits(
  repository: Repository,
  paths: readonly string[],
  source: string | undefined,
): Weighed | undefined {
  const { earlier, git, machine } = repository;
  const isEdited = (path: string) => {
    const fact = machine.site.known.get(repository.remembered(path));
    return fact?.versions !== undefined && !fact.origin && git.tracked()?.get(path) === "file";
  };
  const named = new Set(paths);
  const changes =
    !earlier.refsUnknown && paths.every(isEdited) && git.changes()?.filter(({ path }) => named.has(path));
  return changes && areReplaceable(repository, changes, source === undefined ? "index" : "commit")
    ? { own: true }
    : undefined;
}

/** What putting files back as git has them would lose. */
export function stakeOfRestoring(
  repository: Repository,
  paths: readonly string[],
  { source, recursive, sparesConflicts }: Restoring,
): Weighed | undefined {
  const scope = new PathScope(repository, paths);
  const changes = scope.changes();
  const overwritten = changes && inTheWay(repository, scope, source);
  if (!changes || !overwritten) return ownEdits(repository, paths, source);
  const edits = changes.filter(({ state, staged, unstaged }) =>
    state === "conflicted" ? !sparesConflicts : unstaged || (staged && source !== undefined),
  );
  const entersSubmodules =
    recursive || !/^(?:false|no|off|0|)$/i.test(repository.git.setting("submodule.recurse") ?? "");
  const submodules = entersSubmodules
    ? innerRepositories(repository, scope).filter((each) => hasEdits(repository, each))
    : [];
  repository.earlier.ignoresUnknown ||= changes.some(
    ({ path, state }) => state === "edited" && IGNORE_FILE.test(path),
  );
  return weigh(
    repository,
    [...edits, ...overwritten, ...submodules],
    source === undefined ? "index" : "commit",
  );
}

export interface Cleaning {
  untracked: boolean;
  ignored: boolean;
  /** It goes into folders that hold no tracked file. */
  folders: boolean;
  /** Patterns of names that stay. */
  spared: readonly string[];
}

/** What `git clean` would lose. */
export function stakeOfCleaning(
  repository: Repository,
  paths: readonly string[],
  cleaning: Cleaning,
): Weighed | undefined {
  const changes = new PathScope(repository, paths).changes();
  const tracked = changes && repository.git.tracked();
  if (!changes || !tracked) return undefined;
  const { ignoresUnknown, revisions } = repository.earlier;
  const changesIgnores = (revision: string) =>
    repository.git.differences(revision)?.some((path) => IGNORE_FILE.test(path)) ?? true;
  const unsure =
    ignoresUnknown || revisions.some(changesIgnores) || cleaning.spared.some((name) => name.startsWith("!"));
  const isSpared = (path: string) =>
    cleaning.untracked &&
    [...selfAndParents(path)].some((name) =>
      cleaning.spared.some((pattern) => name !== "" && matchesPattern(pattern, baseName(name))),
    );
  const lost = changes.filter(({ path, state }) => {
    if (state === "edited" || state === "conflicted" || (!unsure && isSpared(path))) return false;
    const folder = parentOf(path).replace(/^\.$/, "");
    if (!cleaning.folders && !tracked.has(folder) && !paths.includes(folder) && revisions.length === 0)
      return false;
    return (
      unsure || (state === "ignored" ? cleaning.ignored : cleaning.untracked || cleaning.spared.length > 0)
    );
  });
  return weigh(repository, lost);
}

/** What removing a worktree would lose. Unforced, git refuses to remove more than ignored files. */
export function stakeOfWorktree(worktree: Repository, main: string, forced: boolean): Weighed | undefined {
  const scope = new PathScope(worktree, [""]);
  const changes = scope.changes();
  if (!changes) return undefined;
  const { disk } = worktree.machine.files;
  const isCopy = ({ path }: GitChange) => {
    const id = disk?.blobId?.(worktree.absolute(path));
    return id !== undefined && id === disk?.blobId?.(`${main}/${path}`);
  };
  const lost = changes.filter((change) =>
    change.state === "ignored" ? !isNamedLikeOutput(change) && !isCopy(change) : forced && holdsWork(change),
  );
  return weigh(worktree, [...lost, ...(forced ? innerRepositories(worktree, scope) : [])]);
}
