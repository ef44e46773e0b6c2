import type { EffectFacts, PathInfo } from "../../effect.js";
import { parentOf } from "../../paths/resolve.js";
import type { Invocation } from "../invocation.js";
import type { Action } from "../program.js";

/** `src/a.py` and `.` are paths; `main`, `v1.2` and `feature/x` are not. */
const LOOKS_LIKE_PATH =
  /^(?:\.{1,2}|src)(?:\/|$)|^:\/|^\/|\/$|\*|(?:^|\/)\.\w|\.[A-Za-z][A-Za-z\d]{0,7}$(?<!\.x)|(?:^|\/)(?:Makefile|Dockerfile|Gemfile|LICENSE|README)$/;
const BRANCH_PREFIX =
  /^(?:origin|upstream|feature|feat|fix|bugfix|hotfix|release|chore|dependabot|renovate)\//;
const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|[\w.]+\.lock|go\.sum)$/;

export function discards(what: EffectFacts["discard"]["what"]): Action {
  return (run) => {
    if (!inScratchRepository(run)) run.causes("discard", { what, paths: [], own: false });
  };
}

/** `git init` and `git clone` make a folder, and a repository in it. */
export function makesRepository({ machine: { files, site } }: Invocation, folder: string): void {
  files.makeFolder(folder);
  if (files.isOwnScratch(folder)) site.known.set(files.resolve(`${folder}/.git`), { created: true });
}

function namesOtherRepository(run: Invocation): boolean {
  const { scope } = run.machine;
  return run.has("--git-dir") || ["GIT_DIR", "GIT_WORK_TREE"].some((name) => scope.get(name) !== undefined);
}

/** Whether the session made this repository, in a temp folder. A worktree there is still the project's. */
export function inScratchRepository(run: Invocation): boolean {
  const { files, site, cwd } = run.machine;
  if (namesOtherRepository(run)) return false;
  for (let folder = cwd; files.isOwnScratch(folder); folder = parentOf(folder))
    if (site.known.get(`${folder}/.git`)?.created) return true;
  return false;
}

/** Loses the edits to, or the untracked files among, `pathspecs`. With none it is the whole tree. */
function discardPaths(run: Invocation, what: "edits" | "untracked", pathspecs: readonly string[]): void {
  const { files, site, cwd } = run.machine;
  const root = site.layout.workspace ?? cwd;
  const named = pathspecs.map((path) => files.describe(path.replace(/^:\//, () => `${root}/`)));
  const atRisk = named.filter((info) => {
    if (info.covers) return true;
    if (info.role === "regenerable" || (what === "edits" && LOCK_FILE.test(info.path))) return false;
    const untouched = site.known.changes.size === 0 && !info.pattern;
    return !(
      untouched &&
      files.disk?.kind(info.path) === "file" &&
      files.disk.gitStatus(info.path) === "clean"
    );
  });
  if (named.length > 0 && atRisk.length === 0) return;
  const paths =
    named.length > 0
      ? atRisk
      : [files.describe(what === "edits" && site.layout.workspace && cwd.startsWith(root) ? root : cwd)];
  // A throwaway clone may be deleted outright, so it may be reset too.
  const isThrowaway = ({ zone, path }: PathInfo) =>
    zone === "scratch" && (files.isFetched(path) || files.isOwn(path));
  if (!namesOtherRepository(run) && paths.every(isThrowaway)) return;
  const changedHere = (path: string) =>
    what === "edits" ? site.known.get(path)?.content !== undefined : files.isOwn(path);
  const own =
    named.length > 0 && paths.every((info) => !info.pattern && !info.covers && changedHere(info.path));
  run.machine.emit("discard", paths.map((info) => info.path).join(", "), { what, paths, own });
}

export const discardsAllEdits: Action = (run) => discardPaths(run, "edits", []);

export const checkout: Action = (run) => {
  if (run.has("--ours --theirs")) return;
  const { beforeDashes } = run.parsed;
  const { files } = run.machine;
  const isPath = (word: string) =>
    LOOKS_LIKE_PATH.test(word) || files.disk?.kind(files.resolve(word)) !== undefined;
  const startsWithPath = isPath(run.operands[0] ?? "") && !BRANCH_PREFIX.test(run.operands[0] ?? "");
  const paths = run.operands.slice(beforeDashes ?? (startsWithPath ? 0 : 1));
  if (paths.length > 0 && !run.has("-b -B --orphan")) discardPaths(run, "edits", paths);
  else if (run.has("-f --force --pathspec-from-file")) discardsAllEdits(run);
};

export const restore: Action = (run) => {
  const onlyIndex = run.has("-S --staged") && !run.has("-W --worktree");
  if (!onlyIndex && !run.has("--ours --theirs")) discardPaths(run, "edits", run.operands);
};

export const clean: Action = (run) => discardPaths(run, "untracked", run.operands);

/** Without `--force`, git refuses to remove what it could not bring back. */
export const remove: Action = (run) => {
  if (run.has("--cached")) return;
  const { files } = run.machine;
  for (const path of run.operands) {
    const { covers, role } = files.describe(path);
    const guarded = covers !== undefined || role === "settings" || role === "protected";
    if (guarded || run.has("-f --force")) files.delete(path, { recursive: run.has("-r") });
  }
};
