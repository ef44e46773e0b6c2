import type { Machine } from "../machine.js";
import { baseName } from "../paths/resolve.js";
import { listOf, type Scope } from "../scope.js";
import type { Site } from "../site.js";
import { derivedFrom, isOpaque } from "../text.js";

// What is known of files has one content for each. Which of a call's redirects wrote last hangs on its
// branches, so each version is also kept in the scope, and a command that names the file is tried with each.

interface Written {
  /** Before the call. */
  original: string | undefined;
  last: string | undefined;
  /** A subshell takes its scope with it, so its versions are possible everywhere. */
  scope: Scope;
  elsewhere: Set<string | undefined>;
}

const written = new WeakMap<Site, { names: Set<string>; paths: Map<string, Written> }>();
const versionKey = (path: string): string => ` version ${path}`;
const MAX_ELSEWHERE = 4;

/** Runs `work` with one possible version of each file among `words` that a redirect has written. */
export function withVersions<Result>(machine: Machine, words: readonly string[], work: () => Result): Result {
  const { site, scope, files } = machine;
  const all = written.get(site);
  if (!all) return work();
  const swapped = words.flatMap((word) => {
    const path = all.names.has(baseName(word)) ? files.resolve(word) : "";
    const [entry, fact] = [all.paths.get(path), site.known.get(path)];
    if (!entry || !fact || fact.content !== entry.last) return [];
    const own = scope
      .alternatives(versionKey(path))
      .map((value) => (value === undefined ? entry.original : listOf(value)[0]));
    const content = scope.choices.pick([...new Set([...own, ...entry.elsewhere, entry.last])]);
    const tried = { ...fact, content };
    site.known.set(path, tried);
    return [{ path, fact, tried }];
  });
  try {
    return work();
  } finally {
    for (const { path, fact, tried } of swapped)
      if (site.known.get(path) === tried) site.known.set(path, fact);
  }
}

/**
 * Returns what notes the new version in a state. `settled` gathers the files that this command has
 * written, which have only the version that it gave them.
 */
export function writeVersion(
  machine: Machine,
  given: string,
  text: string,
  append: boolean,
  settled: Set<string>,
): () => void {
  const { site, scope, files } = machine;
  const path = files.resolve(given);
  const original = site.known.get(path)?.content;
  withVersions(machine, append && !settled.has(path) ? [given] : [], () =>
    files.write(given, text, append ? "append" : "overwrite"),
  );
  settled.add(path);
  const last = site.known.get(path)?.content;
  if (last === undefined) return () => {};
  const all = written.get(site) ?? { names: new Set(), paths: new Map() };
  written.set(site, all);
  const entry: Written = all.paths.get(path) ?? { original, last, scope, elsewhere: new Set() };
  if (!scope.isWithin(entry.scope)) entry.elsewhere.add(entry.last);
  if (entry.elsewhere.size > MAX_ELSEWHERE)
    entry.elsewhere = new Set([derivedFrom([...entry.elsewhere].join(""))]);
  all.names.add(baseName(path));
  all.paths.set(path, { ...entry, last, scope });
  return () => scope.set(versionKey(path), isOpaque(last) ? derivedFrom(last) : last);
}
