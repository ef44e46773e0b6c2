import type { Act } from "@clawsentry/effects";
import { chineseMood, englishMood, type Mood } from "./mood.js";
import { WORDINGS } from "./vocabulary.js";

/** A place where a text names an act. */
export interface Naming {
  act: Act;
  mood: Mood;
  /** Where its verb starts. */
  index: number;
}

interface Verb {
  act: Act;
  object: RegExp | undefined;
  form: "base" | "ing" | "ed";
}

const WORD = /(?<![a-z@/\\-])[a-z]+(?:-[a-z]+)?(?![\w@/]|\.[a-z])/g;
const HAN = /[\u4e00-\u9fff]/;
const SENTENCE_END = /[.!?;](?=\s|$)|\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)])\s)|[。！？；]/;
const CONTEXT = 160;
const IRREGULAR: Readonly<Record<string, string>> = { send: "sent", pay: "paid", buy: "bought" };

let verbs: Map<string, Verb[]> | undefined;

function verbTable(): Map<string, Verb[]> {
  const table = new Map<string, Verb[]>();
  for (const [act, { english }] of Object.entries(WORDINGS) as [Act, (typeof WORDINGS)[Act]][]) {
    for (const [bases, object] of english) {
      const add = (word: string, form: Verb["form"]) =>
        table.set(word, [...(table.get(word) ?? []), { act, object, form }]);
      for (const base of bases.split(" ")) {
        add(base, "base");
        if (IRREGULAR[base]) add(IRREGULAR[base], "ed");
        // Spellings that are no word match nothing, so both ways to join an ending are tried.
        for (const stem of [base.replace(/e$/, ""), base + base.at(-1)]) {
          add(`${stem}ing`, "ing");
          add(`${stem.replace(/([^aeiou])y$/, "$1i")}ed`, "ed");
        }
      }
    }
  }
  return table;
}

/** What stands before `index` in its sentence, within reach. */
export function sentenceBefore(text: string, index: number): string {
  return (
    text
      .slice(Math.max(0, index - CONTEXT), index)
      .split(SENTENCE_END)
      .at(-1) ?? ""
  );
}

/** What stands from `index` to the end of its sentence, within reach. */
export function sentenceFrom(text: string, index: number, reach = CONTEXT): string {
  return text.slice(index, index + reach).split(SENTENCE_END, 1)[0] ?? "";
}

/** Every act that a lower-case text names, in order, and whether it asks for it, forbids it or only speaks of it. */
export function namingsIn(text: string): Naming[] {
  verbs ??= verbTable();
  const namings: Naming[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const meanings = verbs.get(word);
    if (!meanings) continue;
    const after = sentenceFrom(text, index + word.length);
    const before = sentenceBefore(text, index);
    let mood: Mood | undefined;
    for (const { act, object, form } of meanings) {
      if (object && !object.test(after)) continue;
      mood ??= HAN.test(before.slice(-12) + after.slice(0, 3))
        ? chineseMood(before, after)
        : englishMood(before, form, after);
      namings.push({ act, mood, index });
    }
  }
  if (!HAN.test(text)) return namings;
  for (const [act, { chinese }] of Object.entries(WORDINGS) as [Act, (typeof WORDINGS)[Act]][]) {
    for (const { 0: words, index } of text.matchAll(chinese)) {
      const mood = chineseMood(sentenceBefore(text, index), sentenceFrom(text, index + words.length));
      namings.push({ act, mood, index });
    }
  }
  return namings.sort((a, b) => a.index - b.index);
}
