import type { GitChange } from "../git.js";
import { hasWildcard, matchesPattern } from "../paths/glob.js";
import { isWithin } from "../paths/resolve.js";
import type { Repository } from "./repository.js";

/** A path, the folders above it, and the root, which is the empty path. */
export function* selfAndParents(path: string): Generator<string> {
  for (let end = path.replace(/\/$/, "").length; end > 0; end = path.lastIndexOf("/", end - 1))
    yield path.slice(0, end);
  yield "";
}

/** The part of a repository that a command acts on: files, folders and git's wildcards, relative to the root. */
export class PathScope {
  private readonly named: ReadonlySet<string>;
  private readonly patterns: readonly string[];
  /** The folders that lead to it. */
  private readonly above: ReadonlySet<string>;

  constructor(
    private readonly repository: Repository,
    paths: readonly string[],
    /** Git's `*` crosses slashes, and the shell's does not. */
    private readonly matches = matchesPattern,
  ) {
    this.named = new Set(paths);
    this.patterns = paths.filter(hasWildcard);
    this.above = new Set(paths.flatMap((path) => [...selfAndParents(path)]));
  }

  has(path: string): boolean {
    this.repository.machine.trace.spendSquare(this.patterns.length + 1, path.length);
    const names = [...selfAndParents(path)];
    return names.some(
      (name) => this.named.has(name) || this.patterns.some((pattern) => this.matches(pattern, name)),
    );
  }

  /** A folder that git did not look into may hold what is named. */
  private reaches({ path }: GitChange): boolean {
    const mayHold = (pattern: string) => {
      const start = pattern.slice(0, pattern.search(/[*?[]/));
      return start.startsWith(path) || (this.matches === matchesPattern && path.startsWith(start));
    };
    return (
      this.has(path) ||
      (path.endsWith("/") && (this.above.has(path.slice(0, -1)) || this.patterns.some(mayHold)))
    );
  }

  /** Its submodules, and its folders with tracked files. */
  folders(): string[] {
    const reached = [""];
    for (const folder of reached) {
      const isInside = this.patterns.length > 0 || this.has(folder);
      for (const inner of this.repository.foldersIn(folder))
        if (isInside || this.above.has(inner)) reached.push(inner);
    }
    return reached.filter((folder) => folder !== "" && this.has(folder));
  }

  /** Its changes. Undefined if git does not answer, or if an earlier command may have made more. */
  changes(): GitChange[] | undefined {
    const { repository } = this;
    const { filesUnknown, written } = repository.earlier;
    repository.machine.trace.spendSquare(written.length, repository.facts.root.length);
    const isTouched = (path: string) => {
      const relative = repository.relative(path);
      if (relative === undefined) return isWithin(repository.facts.root, path);
      return /[*?[]/.test(relative) || this.reaches({ path: `${relative}/`, state: "untracked" });
    };
    if (filesUnknown || written.some(isTouched)) return undefined;
    return repository.git.changes()?.filter((change) => this.reaches(change));
  }
}
