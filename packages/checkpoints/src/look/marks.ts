/** Where to look: `true` is everything at and below a path, and a map is some of its names. */
export type Marks = true | Map<string, Marks>;

/** Adds `more`, which is about the path that `names` lead to. */
export function withMarks(marks: Marks | undefined, names: readonly string[], more: Marks = true): Marks {
  if (marks === true) return true;
  const [name, ...rest] = names;
  if (name === undefined && (more === true || !marks)) return more;
  const merged = marks ?? new Map<string, Marks>();
  if (name !== undefined) return merged.set(name, withMarks(merged.get(name), rest, more));
  for (const [each, below] of more === true ? [] : more)
    merged.set(each, withMarks(merged.get(each), [], below));
  return merged;
}
