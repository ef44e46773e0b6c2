import type { Stats } from "node:fs";
import { join, sep } from "node:path";
import { childOf } from "../files.js";
import type { Pace } from "../pace.js";
import type { Repository } from "../store/entry.js";
import { type Indexed, IndexFile } from "./index-file.js";
import { blobSizes, git } from "./run.js";
import { configOf, stagedFiles } from "./staged.js";

interface File {
  path: string;
  stats: Stats;
}

export type FindCommitted = (files: readonly File[]) => Promise<Map<string, Indexed>>;

/** Git LFS changes a file's size, which shows. Another filter could change only its bytes. */
async function hasOwnFilters({ gitDir }: Repository): Promise<boolean> {
  const names = await git(gitDir, ["config", "--list", "--name-only"]);
  return /^filter\.(?!lfs\.)/m.test(names.toString());
}

/** Gives a function that finds which files the last commit has under their path, by path. */
export async function openCommitted(repository: Repository, pace: Pace): Promise<FindCommitted> {
  const idLength = /^\s*objectformat\s*=\s*sha256/im.test(configOf(repository)) ? 32 : 20;
  const [index, staged, filtered] = await Promise.all([
    IndexFile.read(join(repository.gitDir, "index"), idLength, pace),
    stagedFiles(repository),
    hasOwnFilters(repository),
  ]);
  const uncommitted = new Set(staged.map(({ name }) => name));
  const prefix = childOf(repository.root, "").length;

  return async (files) => {
    const candidates: [File, Indexed][] = [];
    for (const file of files) {
      const name = file.path.slice(prefix).replaceAll(sep, "/");
      const indexed = uncommitted.has(name) ? undefined : index.find(name, file.stats);
      if (indexed) candidates.push([file, filtered ? { ...indexed, untouched: false } : indexed]);
      if (pace.needsRest) await pace.rest();
    }
    const sizes = await blobSizes(
      repository.gitDir,
      candidates.map(([, { id }]) => id),
    );
    // With other line endings in the commit, git would not bring back the same bytes.
    const exact = candidates.filter(([{ stats }, { id }]) => sizes.get(id) === stats.size);
    return new Map(exact.map(([{ path }, indexed]) => [path, indexed]));
  };
}
