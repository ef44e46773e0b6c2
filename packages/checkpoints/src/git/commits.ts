import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { textIn } from "../files.js";
import type { Objects } from "../store/objects.js";
import { git } from "./run.js";

/** A branch or stash whose commits are saved. */
export interface SavedRef {
  kind: "branch" | "stash";
  name: string;
  commit: string;
  /** The top folder of its repository. */
  repository?: string;
}

export interface SavedCommits {
  gitDir: string;
  /** The object that holds them as a pack. */
  pack: string;
  refs: SavedRef[];
}

function stashes(commonDir: string): SavedRef[] {
  const log = textIn(join(commonDir, "logs/refs/stash")) ?? "";
  return [...log.matchAll(/^\w+ (\w+) .*?\t(.*)$/gm)]
    .map(([, commit = "", name = ""]): SavedRef => ({ kind: "stash", commit, name }))
    .reverse();
}

async function branches(gitDir: string, ...filter: string[]): Promise<SavedRef[]> {
  const format = "--format=%(objectname) %(refname:lstrip=2)";
  const output = await git(gitDir, ["for-each-ref", ...filter, format, "refs/heads"]);
  return [...output.toString().matchAll(/^(\w+) (.+)$/gm)].map(([, commit = "", name = ""]) => ({
    kind: "branch",
    commit,
    name,
  }));
}

/** Saves the stashes, or the branches that the current one does not contain. */
export async function saveCommits(
  objects: Objects,
  { root, gitDir, commonDir }: { root: string; gitDir: string; commonDir: string },
  kind: SavedRef["kind"],
): Promise<SavedCommits | undefined> {
  const refs = kind === "stash" ? stashes(commonDir) : await branches(gitDir, "--no-merged=HEAD");
  if (refs.length === 0) return undefined;
  const revisions = [...refs.map(({ commit }) => commit), "^HEAD", ""].join("\n");
  const pack = await git(gitDir, ["pack-objects", "--revs", "--stdout", "-q"], revisions);
  return {
    gitDir: commonDir,
    pack: objects.put(pack),
    refs: refs.map((ref) => ({ ...ref, repository: root })),
  };
}

export async function goneRefs({ gitDir, refs }: SavedCommits): Promise<SavedRef[]> {
  const present = [...stashes(gitDir), ...(await branches(gitDir).catch(() => []))];
  return refs.filter(
    ({ kind, commit }) => !present.some((ref) => ref.kind === kind && ref.commit === commit),
  );
}

/** Puts the commits back among the repository's objects, and returns the refs that are gone. */
export async function restoreCommits(objects: Objects, commits: SavedCommits): Promise<SavedRef[]> {
  const gone = await goneRefs(commits);
  if (gone.length > 0)
    await git(commits.gitDir, ["unpack-objects", "-q"], await readFile(objects.pathOf(commits.pack)));
  return gone;
}
