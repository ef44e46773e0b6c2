import { parentOf, resolvePath } from "../../paths/resolve.js";
import { Earlier } from "../../stakes/earlier.js";
import { Repository } from "../../stakes/repository.js";
import { isKnown } from "../../text.js";
import type { Invocation } from "../invocation.js";

const PLACE_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"];
const SETTING_VARIABLES = [
  "GIT_CONFIG_COUNT",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_PARAMETERS",
  "GIT_ICASE_PATHSPECS",
];

const setsAny = ({ machine }: Invocation, names: string[]) =>
  names.some((name) => machine.scope.get(name) !== undefined);

export function namesOtherRepository(run: Invocation): boolean {
  return run.has("--git-dir") || setsAny(run, PLACE_VARIABLES);
}

/** The repository that git would find, unless the command tells git to see it otherwise. */
export function repositoryOf(run: Invocation): Repository | undefined {
  const hasSettings = run.words.slice(0, run.words.indexOf(run.name.split(" ")[1] ?? "")).includes("-c");
  if (namesOtherRepository(run) || hasSettings || setsAny(run, SETTING_VARIABLES)) return undefined;
  return run.has("--work-tree --namespace --config-env --icase-pathspecs")
    ? undefined
    : Repository.at(run.machine, run.machine.cwd);
}

/** Runs `work`, which notes for the later commands what this one changes. If it cannot tell, neither can they. */
export function weighing<Result>(
  run: Invocation,
  work: (repository: Repository) => Result | undefined,
): Result | undefined {
  const repository = repositoryOf(run);
  if (!repository) return undefined;
  const earlier = Earlier.of(run.machine.trace).explainRunning();
  const result = work(repository);
  if (result === undefined) earlier.loseTrack();
  return result;
}

/** Pathspecs as paths from the root. One that is not understood may mean any file. */
export function pathsIn(repository: Repository, pathspecs: readonly string[]): string[] {
  const { cwd, files } = repository.machine;
  const folder = files.disk?.realPath(cwd) ?? cwd;
  return pathspecs.map((pathspec) => {
    if (!isKnown(pathspec) || /^:(?!\/)|[\\(]/.test(pathspec)) return "";
    const path = pathspec.startsWith(":/")
      ? resolvePath(repository.facts.root, `./${pathspec.slice(2)}`)
      : resolvePath(folder, pathspec);
    return repository.relative(path) ?? "";
  });
}

/** `git init` and `git clone` make a folder, and a repository in it. */
export function makesRepository({ machine: { files, site } }: Invocation, folder: string): void {
  files.makeFolder(folder);
  if (files.isOwnScratch(folder)) site.known.set(files.resolve(`${folder}/.git`), { created: true });
}

/** Whether the session made this repository, in a temp folder. A worktree there is still the project's. */
export function inScratchRepository(run: Invocation): boolean {
  const { files, site, cwd } = run.machine;
  if (namesOtherRepository(run)) return false;
  for (let folder = cwd; files.isOwnScratch(folder); folder = parentOf(folder)) {
    const found = files.disk?.kind(`${folder}/.git`) ? files.disk.repository?.(folder) : undefined;
    if (found ? found.commonDir === `${found.root}/.git` : site.known.get(`${folder}/.git`)?.created)
      return true;
  }
  return false;
}
