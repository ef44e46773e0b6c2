import { hasWildcard } from "../paths/glob.js";
import { blurred, type Value } from "../scope.js";
import { isKnown, UNKNOWN } from "../text.js";
import type { Frame } from "./frame.js";

/**
 * Stands in a list of words before one that may be any number of words, such as a wildcard or an
 * unquoted unknown. The positions of the items after it are not known.
 */
export const GAP = `${UNKNOWN}\0`;

const MAX_TAILS = 12;

/** Whether the text stands for itself alone. */
export const isExact = (text: string): boolean => isKnown(text) && !hasWildcard(text);

export const withoutGaps = (items: readonly string[]): string[] => items.filter((item) => item !== GAP);

/** For words of which it is no longer known how they were quoted. */
export const withGaps = (words: readonly string[]): string[] =>
  words.flatMap((word) => (isExact(word) ? word : [GAP, word]));

/** A value as an array. One that is not known may be an array of any length. */
export function itemsOf(value: Value | undefined = UNKNOWN): readonly string[] {
  if (typeof value !== "string") return value;
  return isKnown(value.charAt(0)) ? [value] : [GAP, value];
}

/** Undefined when there is no item there. An index that is undefined is not known. */
export function itemAt(
  { machine }: Frame,
  items: readonly string[],
  index: number | undefined,
): string | undefined {
  machine.trace.spend(items.length);
  const gap = items.indexOf(GAP);
  if (index !== undefined && (gap < 0 || (index >= 0 && index < gap))) return items.at(index);
  if (index === gap && items.length === gap + 2) return items[gap + 1];
  const possible = withoutGaps(items);
  const likely = index === undefined ? possible.slice(0, 4) : possible.slice(index).slice(0, 1);
  const unknown = blurred([possible]);
  return machine.scope.choices.pickValue([unknown, ...likely], () => unknown);
}

/** Each list that may be left from a position on. Past a gap, it may start at any later item. */
export function listsFrom(items: readonly string[], start: number): (readonly string[])[] {
  const gap = items.indexOf(GAP);
  if (gap < 0 || gap >= start) return [items.slice(start)];
  const rest = items.slice(gap);
  if (rest.length > MAX_TAILS) return [shuffled(rest)];
  return [...rest.flatMap((_, at) => (rest[at - 1] === GAP ? [] : [rest.slice(at)])), []];
}

/** Any of these items, in any order. */
export function shuffled(items: readonly string[]): string[] {
  const any = [GAP, blurred([withoutGaps(items)])];
  const each = new Set(withoutGaps(items));
  return [...any, ...each, ...(each.size > 1 ? any : [])];
}

/** Undefined unless the text is a plain decimal number: arithmetic is not followed. */
export function integerOf(text: string): number | undefined {
  return /^\s*(?:0|-?[1-9]\d{0,8})\s*$/.test(text) ? Number(text) : undefined;
}
