import { join } from "node:path";
import { statsOf } from "../files.js";
import { repositoryLimits } from "../limits.js";
import { scan } from "../look/scan.js";
import { Pace } from "../pace.js";
import type { FolderEntry, Repository } from "../store/entry.js";
import type { Store } from "../store/store.js";
import { git } from "./run.js";

const MAX_COPY_MS = 1000;

/** Saves a small repository's `.git`. Its commits may be nowhere else, and a program can delete it unseen. */
export async function copyGitFolder(store: Store, { root, gitDir }: Repository, previous?: FolderEntry) {
  if (gitDir !== join(root, ".git")) return undefined;
  const limits = repositoryLimits(store.limits);
  const counts = (await git(gitDir, ["count-objects", "-v"]).catch(() => "")).toString();
  const countOf = (name: string) => Number(new RegExp(`^${name}: (\\d+)`, "m").exec(counts)?.[1]);
  const bytes = (countOf("size") + countOf("size-pack")) * 1024 + (statsOf(join(gitDir, "index"))?.size ?? 0);
  if (!(countOf("count") <= limits.maxEntries && bytes <= limits.maxBytes / 2)) return undefined;

  const options = { path: gitDir, previous, limits, pace: new Pace(MAX_COPY_MS), repositories: new Map() };
  const { entry, unfinished } = await scan(store, { ...options, marks: true, whole: true });
  return entry?.kind === "folder" && entry.listing.gaps === 0 && !unfinished ? entry : undefined;
}
