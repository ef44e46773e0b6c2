const MIB = 2 ** 20;
const GIB = 2 ** 30;
export const DAY_MS = 24 * 3600_000;

/** Sizes count disk blocks, not content. */
export interface Limits {
  /** A bigger file is kept by a hard link, which outlasts a delete but not a write in place. */
  maxFileBytes: number;
  /** Keeps nothing by a hard link. */
  noLinks?: boolean;
  /** For one workspace. What git has takes no bytes. */
  maxBytes: number;
  maxEntries: number;
  /** How long a call waits. What is left is saved after it has been answered. */
  maxSaveMs: number;
  /** How long one waits that needs all of a workspace saved, where all of it fits. */
  maxWholeSaveMs: number;
  /** Nothing is copied to a disk that has less room than this. */
  minFreeBytes: number;
  /** For the whole history. The oldest checkpoints make room. */
  maxTotalBytes: number;
  maxCheckpoints: number;
  maxAgeMs: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxFileBytes: 256 * MIB,
  maxBytes: 4 * GIB,
  maxEntries: 250_000,
  maxSaveMs: 4000,
  maxWholeSaveMs: 15_000,
  minFreeBytes: 256 * MIB,
  maxTotalBytes: 10 * GIB,
  maxCheckpoints: 5000,
  maxAgeMs: 14 * DAY_MS,
};

function atMost(limits: Limits, maxEntries: number, maxBytes: number): Limits {
  return {
    ...limits,
    maxEntries: Math.min(limits.maxEntries, maxEntries),
    maxBytes: Math.min(limits.maxBytes, maxBytes),
  };
}

/** For a workspace that is a whole home folder. */
export const homeLimits = (limits: Limits): Limits => atMost(limits, 20_000, 512 * MIB);

/** For a folder outside the workspace that a call touches, and is not known to destroy. */
export const glanceLimits = (limits: Limits): Limits => atMost(limits, 2000, 128 * MIB);

/** For what a program is only given. It may well be an input, and `gzip` and `xz` refuse a file that has a second link. */
export const handedLimits = (limits: Limits): Limits => ({
  ...atMost(limits, 2000, 32 * MIB),
  noLinks: true,
});

/** For a `.git` folder, whose objects must fit in half of this. */
export const repositoryLimits = (limits: Limits): Limits => atMost(limits, 3000, 32 * MIB);
