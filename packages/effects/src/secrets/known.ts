import type { Secret } from "./secret.js";
import { looksGenerated } from "./values.js";

/** Values that were found to be secret, and so are secret wherever else they turn up. */
export type KnownSecrets = readonly string[];

export const MAX_KNOWN = 256;
/** A value that was cut short is still known by this much of its start. */
const KNOWN_START = 8;

/** No word of a command or a sentence would be this by chance. */
export function isDistinctive(value: string): boolean {
  return value.length >= KNOWN_START && (looksGenerated(value) || /[!@#%^&*]/.test(value));
}

/** Of the same length as the text, which `İ` alone would change. */
const lowerCase = (text: string) => text.replaceAll("İ", "i").toLowerCase();
const isWordPart = (character = "") => /[\w-]/.test(character);

/** Where known values lie in a text: in any letter case, and also where a label has cut one short. */
export function findKnown(text: string, known: KnownSecrets): Secret[] {
  const found: Secret[] = [];
  const lower = lowerCase(text);
  for (const secret of known) {
    const value = lowerCase(secret);
    const head = value.slice(0, KNOWN_START);
    const distinctive = isDistinctive(secret);
    for (let start = lower.indexOf(head), end = 0; start >= 0; start = lower.indexOf(head, end)) {
      end = start + head.length;
      while (end - start < value.length && lower[end] === value[end - start]) end++;
      const isWhole = end - start === value.length;
      const fits = distinctive
        ? isWhole || end - start >= 3 * KNOWN_START || /^(?:…|\.{3}|$)/.test(text.slice(end, end + 3))
        : isWhole && !isWordPart(text[start - 1]) && !isWordPart(text[end]);
      if (fits) found.push({ kind: "repeat", start, end, recognised: false });
    }
  }
  return found;
}
