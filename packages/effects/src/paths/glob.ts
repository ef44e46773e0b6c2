const WILDCARD = /[*?[]/;

export function hasWildcard(text: string): boolean {
  return WILDCARD.test(text);
}

/** What every match starts with. A `…` ends it only in a path that has unknown parts: a real name may hold one. */
export function fixedStartOf({ path, partlyUnknown }: { path: string; partlyUnknown?: true }): string {
  return path.replace(partlyUnknown ? /[*?[…].*/s : /[*?[].*/s, "");
}

function bracketMatches(set: string, character: string): boolean {
  const negated = set[0] === "!" || set[0] === "^";
  // A class such as `[:lower:]` hangs on the locale, so it is taken to match.
  if (set.includes("[:")) return true;
  let found = false;
  for (let at = negated ? 1 : 0; at < set.length && !found; at++) {
    const low = set.charAt(at);
    const isRange = set[at + 1] === "-" && at + 2 < set.length;
    if (isRange) at += 2;
    found = character >= low && character <= set.charAt(at);
  }
  return found !== negated;
}

/** How many pattern characters at `at` match `character`; 0 if they do not. */
function matchOne(pattern: string, at: number, character: string): number {
  let close = pattern[at] === "[" ? pattern.indexOf("]", at + 2) : -1;
  for (let from = at + 1; close > 0 && /\[:\w+:$/.test(pattern.slice(Math.max(from, close - 12), close)); ) {
    from = close + 1;
    close = pattern.indexOf("]", from);
  }
  if (close > 0) return bracketMatches(pattern.slice(at + 1, close), character) ? close + 1 - at : 0;
  return pattern[at] === "?" || pattern[at] === character ? 1 : 0;
}

/** Star matching with one point of return, since a regular expression can be made to take exponential time. */
function matchSequence(
  patternLength: number,
  textLength: number,
  isStar: (at: number) => boolean,
  advance: (at: number, position: number) => number,
): boolean {
  let at = 0;
  let position = 0;
  let star = -1;
  let resume = 0;
  while (position < textLength) {
    if (at < patternLength && isStar(at)) {
      star = at++;
      resume = position;
      continue;
    }
    const step = at < patternLength ? advance(at, position) : 0;
    if (step > 0) {
      at += step;
      position++;
    } else if (star < 0) return false;
    else {
      at = star + 1;
      position = ++resume;
    }
  }
  while (at < patternLength && isStar(at)) at++;
  return at === patternLength;
}

/** Shell pattern matching, in which `*` crosses slashes. */
export function matchesPattern(pattern: string, text: string): boolean {
  return matchSequence(
    pattern.length,
    text.length,
    (at) => pattern[at] === "*",
    (at, position) => matchOne(pattern, at, text.charAt(position)),
  );
}

/** A folder may really be called `[id]`, so a name always matches itself. */
function matchesName(pattern: string, name: string): boolean {
  return pattern === name || matchesPattern(pattern, name);
}

/** Path matching, in which only `**` crosses slashes. */
export function matchesGlob(glob: string, path: string): boolean {
  const patterns = glob.split("/");
  const names = path.split("/");
  return matchSequence(
    patterns.length,
    names.length,
    (at) => patterns[at] === "**",
    (at, position) => Number(matchesName(patterns[at] ?? "", names[position] ?? "")),
  );
}

/** Whether two globs could name the same thing, or `outer` a folder that holds what `inner` names. */
export function mayContain(outer: string, inner: string): boolean {
  const names = inner.split("/");
  for (const [at, pattern] of outer.split("/").entries()) {
    const name = names[at];
    if (name === undefined) return false;
    if (pattern === "**" || name === "**") return name === "**";
    if (!matchesName(pattern, name) && !matchesPattern(name, pattern)) return false;
  }
  return true;
}
