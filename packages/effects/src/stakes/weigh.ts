import type { Stake } from "../effect.js";
import type { GitChange } from "../git.js";
import { isRegenerableAnywhere, isRegenerableInProject } from "../paths/regenerable.js";
import { areOwnFiles } from "./authorship.js";
import type { Repository } from "./repository.js";

const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|[\w.]+\.lock|go\.sum)$/;
const MAX_NAMES = 5;
const MAX_COUNTED_FILES = 256;
const MAX_COUNTED_BYTES = 1024 * 1024;

/** What an effect says of its loss. With no stake, what it loses is not known. */
export interface Weighed {
  stake?: Stake;
  own: boolean;
}

export const NOTHING: Weighed = { stake: { files: 0, folders: 0, commits: 0, names: [] }, own: false };

export const isLockFile = (path: string): boolean => LOCK_FILE.test(path);

const isFolder = ({ path }: GitChange): boolean => path.endsWith("/");
const isTracked = ({ state }: GitChange): boolean => state === "edited" || state === "conflicted";

/** It is ignored and named like output. That proves nothing, so it may go only once it is saved. */
export function isNamedLikeOutput(change: GitChange): boolean {
  return change.state === "ignored" && isRegenerableInProject(`/${change.path}`);
}

/** Whether each change is the session's own, or looks as if a tool makes it again. */
export function areReplaceable(
  repository: Repository,
  changes: readonly GitChange[],
  since: "index" | "commit",
): boolean {
  const holdsOthersWork = ({ path }: GitChange) =>
    repository.machine.files
      .within(repository.remembered(path))
      .some(([, fact]) => fact.origin !== undefined && !fact.link);
  const work = changes
    .filter((change) => !isNamedLikeOutput(change) && !(isTracked(change) && isLockFile(change.path)))
    .map(({ path, ids }) => ({ path, since: since === "commit" ? ids?.committed : ids?.staged }));
  return areOwnFiles(repository, work) && !changes.filter(isFolder).some(holdsOthersWork);
}

function linesIn(
  repository: Repository,
  lost: readonly GitChange[],
  since: "index" | "commit",
): number | undefined {
  if (lost.some(isFolder) || lost.filter((change) => !isTracked(change)).length > MAX_COUNTED_FILES)
    return undefined;
  const added = lost.some(isTracked) ? repository.git.addedLines(since) : new Map<string, number>();
  let lines = 0;
  for (const change of lost) {
    const text = isTracked(change)
      ? undefined
      : repository.machine.files.disk?.text(repository.absolute(change.path), MAX_COUNTED_BYTES);
    const count =
      text === undefined ? added?.get(change.path) : text.split("\n").length - Number(/(?:^|\n)$/.test(text));
    if (count === undefined) return undefined;
    lines += count;
  }
  return lines;
}

/** Sums up the changes that a command would lose. Tracked files go back to the index, or to the commit. */
export function weigh(
  repository: Repository,
  changes: readonly GitChange[],
  since: "index" | "commit" = "commit",
): Weighed {
  // Installed dependencies and tools' caches are made again.
  const counted = changes.filter((change) => isTracked(change) || !isRegenerableAnywhere(`/${change.path}`));
  const lost = [...new Map(counted.map((change) => [change.path, change])).values()];
  if (lost.length === 0) return NOTHING;
  const folders = lost.filter(isFolder).length;
  const own = areReplaceable(repository, counted, since);
  const stake = {
    files: lost.length - folders,
    folders,
    commits: 0,
    lines: own ? undefined : linesIn(repository, lost, since),
    names: lost.slice(0, MAX_NAMES).map(({ path }) => path),
  };
  return { stake, own };
}

/** The loss of commits, by their subjects. */
export function weighCommits(subjects: readonly string[]): Weighed {
  return {
    stake: { files: 0, folders: 0, commits: subjects.length, names: subjects.slice(0, MAX_NAMES) },
    own: false,
  };
}
