import type { GitCommit } from "../git.js";
import { isKnown } from "../text.js";
import type { Repository } from "./repository.js";
import { selfAndParents } from "./scope.js";

// Whose work a file, commit or stash is. What the session does is noted from its memory alone, under names in
// git's folder, and git is asked only when a verdict needs it.

const APPLIED = "applied-stashes";
const MAX_APPLIED = 4;
const MAX_NOTED_VERSIONS = 256;
const MAX_STASH_LOG_BYTES = 1024 * 1024;

/** An entry of the stash, and the one below it, which was the newest when it was made. */
export interface Stash {
  id: string;
  below: string;
}

const noted = ({ machine, facts }: Repository, name: string): string[] | undefined =>
  machine.site.known.get(`${facts.commonDir}/${name}`)?.versions;

function note({ machine, facts }: Repository, name: string, versions: string[]): void {
  machine.site.known.set(`${facts.commonDir}/${name}`, { versions });
}

/** A subject may hold a secret, so only its hash is remembered. */
function commitName(subject: string): string {
  return `commit-${process.getBuiltinModule("node:crypto").hash("sha1", subject.trim().replace(/\s+/g, " "))}`;
}

const versionOf = (path: string, id = ""): string => `${id.slice(0, 12)} ${path}`;

/** Whether the session made a file, or made every change to it since it had this content. */
function madeChanges(repository: Repository, path: string, since: string | undefined): boolean {
  const { known } = repository.machine.site;
  const name = repository.remembered(path);
  const { origin, versions = [] } = known.get(name) ?? {};
  return known.isOwn(name) || (!origin && since !== undefined && versions.includes(since));
}

/** Notes what is the session's work now, since editing a file later does not make its earlier edits so. */
function notePresentWork(repository: Repository, name: string): void {
  const root = repository.remembered("");
  const work = repository.machine.files.within(root).flatMap(([full, { created, versions = [] }]) => {
    const path = full.slice(root.length + 1);
    if (path.startsWith(".git/")) return [];
    return created ? versionOf(path) : versions.map((id) => versionOf(path, id));
  });
  note(
    repository,
    name,
    repository.machine.site.known.isOwn(root) ? [versionOf("")] : work.slice(-MAX_NOTED_VERSIONS),
  );
}

/** The files of some commits that were not the session's work when it made what `name` stands for. */
function othersWork(repository: Repository, name: string, commits: readonly GitCommit[]): string[] {
  const work = new Set(noted(repository, name));
  const wasOwn = ({ path, before }: GitCommit["files"][number]) =>
    (work.has(versionOf(path, before)) ||
      [...selfAndParents(path)].some((each) => work.has(versionOf(each)))) &&
    madeChanges(repository, path, before);
  return commits.flatMap(({ files }) => files.filter((file) => !wasOwn(file)).map(({ path }) => path));
}

/** Newest first. */
export function stashesIn({ machine, facts }: Repository): Stash[] {
  const log = machine.files.disk?.text(`${facts.commonDir}/logs/refs/stash`, MAX_STASH_LOG_BYTES) ?? "";
  const ids = [...log.matchAll(/^\w+ (\w+) /gm)].map(([, id = ""]) => id);
  return ids.map((id, at) => ({ id, below: ids[at - 1] ?? "none" })).reverse();
}

export function noteCommit(repository: Repository, message: string): void {
  const [subject = ""] = message.trim().split(/\n\s*\n/);
  if (isKnown(subject)) notePresentWork(repository, commitName(subject));
}

export function noteStash(repository: Repository): void {
  notePresentWork(repository, `stash-on-${stashesIn(repository)[0]?.id ?? "none"}`);
}

/** Applying a stash changes files, but does not make its work the session's. */
export function noteApplied(repository: Repository, index: number): void {
  const stash = stashesIn(repository)[index];
  const applied = stash && new Set(noted(repository, APPLIED)).add(`${stash.id} ${stash.below}`);
  if (applied) note(repository, APPLIED, [...applied].slice(-MAX_APPLIED));
}

export function isOwnCommit(repository: Repository, commit: GitCommit): boolean {
  const name = commitName(commit.subject);
  return noted(repository, name) !== undefined && othersWork(repository, name, [commit]).length === 0;
}

export function isOwnStash(repository: Repository, { below }: Stash, commits: readonly GitCommit[]): boolean {
  return othersWork(repository, `stash-on-${below}`, commits).length === 0;
}

/** Whether all that these files hold, over the content that each id names, is the session's work. */
export function areOwnFiles(
  repository: Repository,
  files: readonly { path: string; since?: string }[],
): boolean {
  if (files.length === 0) return true;
  if (!files.every(({ path, since }) => madeChanges(repository, path, since))) return false;
  const paths = new Set(files.map(({ path }) => path));
  return (noted(repository, APPLIED) ?? []).every((entry) => {
    const [id = "", below] = entry.split(" ");
    const commits = repository.git.commits([id], [`${id}^`]);
    return commits && !othersWork(repository, `stash-on-${below}`, commits).some((path) => paths.has(path));
  });
}
