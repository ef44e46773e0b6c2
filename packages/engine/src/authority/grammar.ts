// English has few function words, and they show what a clause does without knowledge of its verb.
import { wordsOf } from "./addresses.js";

const either = (words: string) => `(?:${words.trim().split(/\s+/).join("|")})`;

const SUBJECTS =
  "i we he she it they you there here this that these those the an? my our his her their your its";
const AUXILIARIES =
  "am is are was were be been has had do does did will would can could may might must shall should";
const LINKS = `and or but so if when once unless while because since as than then also to of in on at by for from with
  about into over under near after before between per not no all any some each every both only just what which who how`;
const OBJECTS = `it them me us him her the an? my our your his their that this these those one some all any every\\w*
  another both whichever whatever up out off back`;
const FUNCTION_WORDS = either(`${SUBJECTS} ${AUXILIARIES} ${LINKS}`);
const EMPTY = new RegExp(
  `^(?:${FUNCTION_WORDS}|${either(`${OBJECTS} have get please need want new now com org net www https?`)}|[a-z]{1,2})$`,
);

/** It starts with its subject, so it tells how things are. */
export const STATEMENT = new RegExp(`^${either(SUBJECTS)}\\b`);
const BARE_WORD = `^(?!${FUNCTION_WORDS}\\b|[a-z]{2,}(?:[^e]ed|[a-z]ing|ly|[^s]s)\\b)[a-z-]{2,20}`;
/** It starts with a bare verb and its object, as "nuke the spam" does. */
export const IMPERATIVE = new RegExp(`${BARE_WORD} ${either(OBJECTS)}\\b`);
/** Its first word could be a verb, and enough follows for a clause. */
export const MAYBE_ORDER = new RegExp(`${BARE_WORD} (?!(?:of|for|per)\\b)\\S+ \\S`);

/** The stems of the words of a lower-case text that say what it is about. */
export function topicsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !EMPTY.test(word))
    .map((word) => word.replace(/(?<=[a-z]{3})(?:ing|e?s|ed|e)$/, ""));
}
