import type { GitChange } from "../git.js";
import type { Machine } from "../machine.js";
import { hasWildcard, matchesGlob } from "../paths/glob.js";
import { baseName, parentOf } from "../paths/resolve.js";
import { Repository } from "./repository.js";
import { PathScope } from "./scope.js";
import { type Weighed, weigh } from "./weigh.js";

/** Whether a change holds content that no commit does. A deleted file does not. */
export function holdsWork({ state, staged, unstaged }: GitChange): boolean {
  return state !== "edited" || staged === true || unstaged === true;
}

/** Submodules, and repositories that were started in a tracked folder: git's status sees into neither. */
export function innerRepositories(repository: Repository, scope: PathScope): GitChange[] {
  const { disk } = repository.machine.files;
  return scope.folders().flatMap((path): GitChange | [] => {
    const isRepository = disk?.kind(repository.absolute(`${path}/.git`));
    return isRepository ? { path: `${path}/`, state: "edited", unstaged: true } : [];
  });
}

/** What deleting a real path would lose. Only its last name may have wildcards. */
export function stakeOfDeleting(machine: Machine, path: string): Weighed | undefined {
  // What else the name may match is not modelled: hidden files, `**`, or an extended pattern.
  if (/^[.[].*[*?[]|\*\*|\(/.test(baseName(path)) || hasWildcard(parentOf(path).slice(machine.cwd.length)))
    return undefined;
  const repository = Repository.at(machine, parentOf(path));
  const relative = repository?.relative(path);
  if (!repository || !relative) return undefined;
  const scope = new PathScope(repository, [relative], matchesGlob);
  const changes = scope.changes();
  const tracked = changes && repository.git.tracked();
  if (!changes || !tracked) return undefined;
  // Git does not know it by this name, or did not look into the folder that holds it.
  if (changes.some((change) => !scope.has(change.path))) return undefined;
  if (
    !tracked.has(hasWildcard(relative) ? parentOf(relative).replace(/^\.$/, "") : relative) &&
    changes.length === 0
  )
    return undefined;
  return weigh(repository, [...changes.filter(holdsWork), ...innerRepositories(repository, scope)]);
}
