import { parentOf } from "./paths/resolve.js";

/** What a session's calls have shown about one path. */
export interface FileFact {
  /** What was written, with marks for the parts that are not known. */
  content?: string;
  /** `content` holds only the pieces that were added to a file that was never seen whole. */
  partial?: boolean;
  /** It did not exist before this session made it. */
  created?: boolean;
  /** The path that it was moved from or, with `link`, points to. Its own path marks someone else's work. */
  origin?: string;
  link?: boolean;
  /** The folder was cloned or unpacked from the network. */
  fetched?: boolean;
  /** Git's ids for what it held before the session's writes. If git has one, the edits since are the session's. */
  versions?: string[];
  /** The file that it was copied from, and has not been written to since. */
  copyOf?: string;
  /** The folder is a new worktree of the repository with this git folder. */
  worktreeOf?: string;
}

export interface FileMemory {
  get(path: string): FileFact | undefined;
  /** Every path that has a fact. */
  paths(): Iterable<string>;
}

const MAX_VERSIONS = 16;

/** The first is likely the committed one, and so is a recent one if the session has committed since. */
export function withVersion(versions: string[] | undefined = [], id: string | undefined): string[] {
  if (id === undefined || versions.includes(id)) return versions;
  return [...versions, id].toSpliced(1, Number(versions.length >= MAX_VERSIONS));
}

export function temporaryPath(number: number): string {
  return `/tmp/tmp.XXXXXX${number}`;
}

/** Whether the path stands for one whose real name is chosen at run time. */
export function isTemporary(path: string): boolean {
  return path.startsWith("/tmp/tmp.XXXXXX");
}

/** Earlier calls' facts, under those of the call being analysed. */
export class KnownFiles {
  /** A path that was deleted maps to an empty fact. */
  readonly changes = new Map<string, FileFact>();
  /** Each folder's entries. Built when first asked for, since most calls name single files. */
  private children: Map<string, Set<string>> | undefined;

  constructor(private readonly earlier?: FileMemory) {}

  get(path: string): FileFact | undefined {
    return this.changes.get(path) ?? this.earlier?.get(path);
  }

  set(path: string, fact: FileFact): void {
    this.changes.set(path, fact);
    this.index(path);
  }

  /** Remembers a file that was copied to another host, under a name that no path here can have. */
  noteSent(host: string, path: string, content: string): void {
    this.set(`${host}:${path}`, { content });
  }

  sentTo(host: string): FileMemory {
    return { get: (path) => this.get(`${host}:${path}`), paths: () => [] };
  }

  /** Whether this session made the path, or the folder that it is in. */
  isOwn(path: string): boolean {
    const nearest = this.nearest(path, (fact) => fact.created || fact.origin);
    return nearest?.fact.created === true && nearest.fact.origin === undefined;
  }

  get isBlank(): boolean {
    return !this.earlier && this.changes.size === 0;
  }

  /** The paths below a folder that have, or hold one that has, a fact. */
  below(folder: string): string[] {
    if (!this.children) {
      this.children = new Map();
      for (const path of [...(this.earlier?.paths() ?? []), ...this.changes.keys()]) this.index(path);
    }
    const paths = [...(this.children.get(folder) ?? [])];
    for (const path of paths) for (const child of this.children.get(path) ?? []) paths.push(child);
    return paths;
  }

  private index(path: string): void {
    for (let child = path; this.children && child !== parentOf(child); child = parentOf(child)) {
      const siblings = this.children.get(parentOf(child)) ?? new Set();
      if (siblings.has(child)) return;
      this.children.set(parentOf(child), siblings.add(child));
    }
  }

  /** The closest fact at or above `path` that passes `test`, and the rest of the path below it. */
  nearest(path: string, test: (fact: FileFact) => unknown): { fact: FileFact; rest: string } | undefined {
    if (this.isBlank) return undefined;
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const fact = this.get(path.slice(0, end));
      if (fact && test(fact)) return { fact, rest: path.slice(end) };
    }
    return undefined;
  }
}
