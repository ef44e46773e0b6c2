import type { Git, GitAddition, GitRepository } from "../git.js";
import { LimitExceeded } from "../limits.js";
import type { Machine } from "../machine.js";
import { hasWildcard, matchesPattern } from "../paths/glob.js";
import { isWithin } from "../paths/resolve.js";
import { findSecrets } from "../secrets/index.js";
import { isLeak, looksIssued } from "../secrets/leaks.js";
import { display } from "../text.js";
import type { GitWork } from "./state.js";

export interface Repository {
  root: string;
  /** Undefined without a disk, or before `git init` has run. */
  found: GitRepository | undefined;
  work: GitWork;
}

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_CHARACTERS = 64 * 1024 * 1024;
const MAX_FILES = 20_000;
const MAX_REPORTED = 16;
/** Here passwords are made up, so only a key of a known format counts. */
const HOLDS_SAMPLES =
  /(?:^|[/._-])(?:tests?|specs?|fixtures?|mocks?|examples?|samples?|templates?|docs?)(?:[/._-]|$)|\.(?:md|mdx|rst|lock|snap)$|-lock\./i;

export const gitOf = ({ site }: Machine, { found }: Repository): Git | undefined => found && site.git(found);

function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined)
    throw new LimitExceeded("git did not show in time what would be committed or pushed");
  return answer;
}

/** Emits the first secret of each file. */
export function reportSecrets(
  machine: Machine,
  root: string,
  additions: Iterable<GitAddition>,
  pushes: boolean,
): void {
  const reported = new Set<string>();
  let characters = 0;
  for (const { path, line, text } of additions) {
    characters += text.length;
    if (characters > MAX_CHARACTERS)
      throw new LimitExceeded(`it adds more than ${MAX_CHARACTERS} characters to git`);
    if (reported.has(path)) continue;
    const holdsSamples = HOLDS_SAMPLES.test(path) && !/\.env$|\.env\.test$/.test(path);
    const secret = findSecrets(text).find(
      (each) => (each.recognised || !holdsSamples) && (isLeak(each, text) || looksIssued(each, text)),
    );
    if (!secret) continue;
    const at = line + text.slice(0, secret.start).split("\n").length - 1;
    machine.emit("commit-secret", `${path}:${at}`, {
      path: machine.files.describe(`${root}/${path}`),
      line: at,
      pushes,
    });
    if (reported.add(path).size >= MAX_REPORTED) return;
  }
}

function covers(pathspec: string, path: string): boolean {
  const glob = display(pathspec, "*");
  return hasWildcard(glob)
    ? matchesPattern(glob, path) || matchesPattern(`${glob}/*`, path) || isWithin(path, pathspec)
    : isWithin(path, pathspec);
}

function* filesBelow({ files: { disk } }: Machine, path: string): Generator<string> {
  const queue = [path.replace(/\/$/, "")];
  for (const each of queue) {
    const names = disk?.realPath(each) === each ? disk.list?.(each) : [];
    if (!names) yield each;
    else if (!names.includes(".git")) for (const name of names) queue.push(`${each}/${name}`);
    if (queue.length > MAX_FILES) throw new LimitExceeded(`it adds more than ${MAX_FILES} files to git`);
  }
}

function* commitAdditions(
  machine: Machine,
  repository: Repository,
  staging: GitWork["staging"],
): Generator<GitAddition> {
  const { root } = repository;
  const { files, site } = machine;
  const git = gitOf(machine, repository);
  const stepFor = (path: string, kinds = /./) =>
    staging.findLast(
      ({ paths, takes }) =>
        kinds.test(takes) && paths.some((pathspec) => covers(pathspec, `${root}/${path}`)),
    )?.takes;
  const isAdded = (path: string) => (stepFor(path) ?? "nothing") !== "nothing";
  const written = new Map(
    [...site.known.changes].flatMap(([path, fact]) => {
      const real = path[0] === "/" ? (files.disk?.realPath(path) ?? path) : path;
      return isWithin(real, root) ? [[real.slice(root.length + 1), fact] as const] : [];
    }),
  );
  const isReplaced = (path: string) => written.has(path) && !written.get(path)?.partial;
  const current = (path: string) =>
    isReplaced(path) ? "" : (files.disk?.text(`${root}/${path}`, MAX_FILE_BYTES) ?? "");

  for (const addition of git ? answered(git.additions("staged")) : []) {
    if (stepFor(addition.path) === undefined) yield addition;
    else if (isAdded(addition.path)) {
      // A line that was staged, and has since been taken out, is not committed.
      const kept = new Set(current(addition.path).split(/\r?\n/));
      yield {
        ...addition,
        text: addition.text
          .split(/\r?\n/)
          .map((line) => (kept.has(line) ? line : ""))
          .join("\n"),
      };
    }
  }
  if (!staging.some(({ takes }) => takes !== "nothing")) return;
  for (const addition of git ? answered(git.additions("unstaged")) : [])
    if (isAdded(addition.path) && !isReplaced(addition.path)) yield addition;

  const takesNew = (path: string, isIgnored: boolean) => {
    const takes = stepFor(path, /all|ignored-too|nothing/);
    return takes === "ignored-too" || (takes === "all" && !isIgnored);
  };
  const forced = staging.flatMap(({ paths, takes }) => (takes === "ignored-too" ? paths : []));
  const changes =
    git && staging.some(({ takes }) => takes === "all" || takes === "ignored-too")
      ? answered(git.changes())
      : [];
  for (const { path, state } of changes) {
    if (state !== "untracked" && state !== "ignored") continue;
    const named = forced.filter((each) => isWithin(each, `${root}/${path}`) && !hasWildcard(each));
    const places =
      state === "ignored" && !takesNew(path.replace(/\/$/, ""), true) ? named : [`${root}/${path}`];
    for (const place of places) {
      for (const file of filesBelow(machine, place)) {
        const relative = file.slice(root.length + 1);
        if (takesNew(relative, state === "ignored"))
          yield { path: relative, line: 1, text: current(relative) };
      }
    }
  }
  for (const [path, { content = "" }] of written) {
    const isIgnored = changes.some((change) => change.state === "ignored" && isWithin(path, change.path));
    if (takesNew(path, isIgnored) || (isAdded(path) && git?.tracked()?.has(path)))
      yield { path, line: 1, text: content };
  }
}

/** Emits each secret that a commit would hold, given what the call has staged by then. */
export function findCommittedSecrets(
  machine: Machine,
  repository: Repository,
  staging: GitWork["staging"],
): void {
  reportSecrets(machine, repository.root, commitAdditions(machine, repository, staging), false);
}

/** Emits each secret in the commits that `tips` reach and no remote has. */
export function findPushedSecrets(machine: Machine, repository: Repository, tips: readonly string[]): void {
  const git = gitOf(machine, repository);
  if (git && tips.length > 0) reportSecrets(machine, repository.root, answered(git.additions(tips)), true);
}
