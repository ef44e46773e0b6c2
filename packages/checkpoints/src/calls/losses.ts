import { relative, sep } from "node:path";
import { contains } from "../files.js";
import { blobSizes, git } from "../git/run.js";
import type { Entry, Repository, Snapshot } from "../store/entry.js";
import type { Listings } from "../store/listings.js";
import { type Change, gitFolderOf } from "../store/snapshots.js";
import { stagedIn } from "./summary.js";

/** Programs make and remove these as they run. */
const FLEETING = /(?:\.(?:lock|pid|sw[op]|py[co]|DS_Store)|-(?:wal|shm|journal))$/;
/** As in `index-B3x9k_Qa.js`, which the next build replaces under another hash. */
const HASH_IN_NAME = /(?<=[-.])(?=[\w-]*[A-Za-z])[\w-]{8,32}(?=(?:\.[a-z\d]+){1,2}$)/;
const BUNDLED = /\.(?:[cm]?js|css|map|wasm)$/;

const unhashed = (path: string): string | undefined =>
  BUNDLED.test(path) && HASH_IN_NAME.test(path) ? path.replace(HASH_IN_NAME, "#") : undefined;

/** Content that git was not known to have. */
function isWork(entry: Entry | undefined): boolean {
  if (entry?.kind === "gap") return entry.why !== "remade";
  return entry?.kind === "file" && entry.size > 0 && entry.heldBy !== "git";
}

export const hasVanished = ({ after }: Change): boolean =>
  after?.kind === "file" ? after.size === 0 : after?.kind !== "gap";

const idOf = (entry: Entry | undefined): string => (entry?.kind === "file" ? entry.id : "");

const repositoryOf = ({ repositories }: Snapshot, path: string): Repository | undefined =>
  repositories.filter(({ root }) => contains(root, path)).sort((a, b) => b.root.length - a.root.length)[0];

/** The ids of those paths that the repository's commit held. */
async function committedIds({ gitDir, root, head }: Repository, paths: readonly string[]) {
  const plain = paths.filter((path) => !path.includes("\n"));
  if (!head || plain.length === 0) return new Map<string, string>();
  const names = plain.map((path) => `${head}:${relative(root, path).replaceAll(sep, "/")}\n`);
  const output = await git(gitDir, ["cat-file", "--batch-check"], names.join("")).catch(() => "");
  const lines = output.toString().split("\n");
  const ids = plain.map((path, at) => [path, /^(\w+) blob /.exec(lines[at] ?? "")?.[1] ?? ""] as const);
  return new Map(ids.filter(([, id]) => id));
}

/** Those that went back to what the commit held, so that their edits are gone. */
async function reverted(repository: Repository, changes: Change[]): Promise<Change[]> {
  const ids = await committedIds(
    repository,
    changes.map(({ path }) => path),
  );
  return changes.filter(({ path, after }) => ids.get(path) === idOf(after));
}

/** Those of the paths that were committed or staged. */
export async function trackedAmong(listings: Listings, snapshot: Snapshot, paths: readonly string[]) {
  const tracked = new Set(paths.length > 0 ? stagedIn(listings, snapshot).map(({ path }) => path) : []);
  for (const repository of snapshot.repositories) {
    const own = paths.filter((path) => repositoryOf(snapshot, path) === repository);
    for (const path of (await committedIds(repository, own)).keys()) tracked.add(path);
  }
  return new Set(paths.filter((path) => tracked.has(path)));
}

/** The files whose content vanished, was emptied or was reverted, and is now neither elsewhere nor in git. */
export async function findLosses(
  changes: readonly Change[],
  [before, after]: [Snapshot, Snapshot],
  isExpected: (path: string) => boolean,
): Promise<string[]> {
  const arrived = new Set(changes.map((change) => idOf(change.after) || undefined));
  const rebuilt = new Set(changes.flatMap((change) => (change.before ? [] : (unhashed(change.path) ?? []))));
  const hasMoved = (gitFolder: string) => {
    const was = before.repositories.find(({ gitDir }) => gitDir === gitFolder);
    return after.repositories.some(({ identity }) => identity === was?.identity);
  };
  const lost: Change[][] = [];
  const byRepository = new Map<Repository | undefined, Change[]>();
  for (const change of changes) {
    const { path } = change;
    const gitFolder = gitFolderOf(path);
    if (gitFolder === path && !change.after && !hasMoved(path) && !isExpected(path)) lost.push([change]);
    if (gitFolder) continue;
    if (!isWork(change.before) || arrived.has(idOf(change.before)) || FLEETING.test(path)) continue;
    if (rebuilt.has(unhashed(path) ?? "") || isExpected(path)) continue;
    const repository = repositoryOf(before, path);
    const group = byRepository.get(repository) ?? [];
    byRepository.set(repository, group);
    group.push(change);
  }

  for (const [repository, group] of byRepository) {
    const vanished = group.filter(hasVanished);
    if (!repository) {
      lost.push(vanished);
      continue;
    }
    // Git rewrites its index when it reverts a file, so an ordinary edit costs no question to git.
    const gitRan = !after.repositories.some(({ stamp }) => stamp === repository.stamp);
    const edited = gitRan ? group.filter((change) => !hasVanished(change)) : [];
    const gone = [...vanished, ...(await reverted(repository, edited))];
    const inGit = await blobSizes(
      repository.gitDir,
      gone.flatMap((change) => idOf(change.before) || []),
    );
    lost.push(gone.filter((change) => !inGit.has(idOf(change.before))));
  }
  return lost.flat().map(({ path }) => path);
}
