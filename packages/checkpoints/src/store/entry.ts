/** A folder's stored list of entries, with totals for all that lies below it. */
export interface Listing {
  id: string;
  count: number;
  bytes: number;
  /** Entries that should be saved, and are not or only by a hard link. */
  gaps: number;
}

export interface FileEntry {
  kind: "file";
  /** Git's name for the content, wherever it is kept. */
  id: string;
  mode: number;
  size: number;
  mtime: number;
  /** While this, the size and `mtime` stay the same, so does the content. */
  stamp: string;
  /** When the file itself was made, under whatever name. 0 if that is not known, or it has other names. */
  born: number;
  /** What its copy takes on disk. */
  bytes: number;
  /** Where the content is, if it is not a copy. */
  heldBy?: "git" | "link";
}

export interface FolderEntry {
  kind: "folder";
  mode: number;
  listing: Listing;
}

export const GAP_REASONS = {
  remade: "it is installed or a cache, and can be made again",
  "no-project": "it is no project's folder, so only what a call names in it is saved",
  linked:
    "it is too big to copy, so it is kept if it is deleted or renamed over, but not if it is written to",
  hidden: "it holds programs' settings, so only what a call names in it is saved",
  "too-big": "it is too big to copy, and cannot be hard-linked",
  "too-many": "it holds more files than the limit leaves room for",
  "too-much": "it is more data than the limit leaves room for",
  repository: "it is a repository too big to copy before every call",
  "disk-full": "the disk that holds the history is nearly full",
  unreadable: "it cannot be read",
} as const;

/** Something that is there, and is not saved. */
export interface GapEntry {
  kind: "gap";
  why: keyof typeof GAP_REASONS;
  /** A file's bytes, or the names in a folder. */
  size?: number;
  mtime?: number;
}

export type Entry = FileEntry | FolderEntry | GapEntry | { kind: "symlink"; target: string };

export interface Repository {
  root: string;
  gitDir: string;
  /** Where the objects are. A worktree shares it. */
  commonDir: string;
  /** Changes when objects may have gone. */
  identity: string;
  /** Changes with the index. */
  stamp: string;
  /** The index's versions that are in no commit, by their path from `root`. */
  staged?: Listing;
  /** The commit that was checked out. */
  head?: string;
  /** All of `gitDir`, if it is small. */
  copy?: FolderEntry;
}

/** A path and all below it. With no entry, nothing was there. */
export interface Root {
  path: string;
  entry?: Entry;
  /** Saved with its `.git` folders, and with nothing left to git. */
  whole?: boolean;
  /** A program was only given it, so every look at it keeps to small limits. */
  handed?: boolean;
}

/** The disk at one moment: the workspace, then what a call named. Where roots overlap, the last counts. */
export interface Snapshot {
  roots: Root[];
  repositories: Repository[];
  /** Time ran out, so parts are missing or as they were before. */
  partial?: boolean;
}

export const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (a !== undefined && b !== undefined && JSON.stringify(a) === JSON.stringify(b));

export const listingOf = (entry: Entry | undefined): Listing | undefined =>
  entry?.kind === "folder" ? entry.listing : undefined;

/** Why an entry is not fully saved, unless it can be made again. */
export function gapOf(entry: Entry | undefined): GapEntry["why"] | undefined {
  if (entry?.kind === "file") return entry.heldBy === "link" ? "linked" : undefined;
  return entry?.kind === "gap" && entry.why !== "remade" ? entry.why : undefined;
}
