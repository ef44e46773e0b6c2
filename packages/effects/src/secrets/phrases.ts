import type { Value } from "./secret.js";

const WORD = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_.,:!?@#%^+=’-]|(?<=\p{L})'(?=\p{L})){0,64}`;
/** Words with no option, path, wildcard, variable or operator among them. */
const PHRASE = `${WORD}(?: {1,2}${WORD}){1,31}`;
const QUOTE_OR_LINE = /(?<![A-Za-z])'|'(?![A-Za-z])|\\?"|\n/g;
/** The start of an option's value that is quoted whole, as in `-u 'name:` or `-e "NAME=`. */
const QUOTED_OPTION =
  /(?:-[A-Za-z]{0,6}[eu] ?|--(?:env|user|from-literal)[ =]|-pass\w* )(["'])[\w.@+-]{1,64}[:=]$/;
let phrasePattern: RegExp | undefined;

function phraseEnd(text: string, start: number): number | undefined {
  // Unicode classes are slow to compile, and few texts get this far.
  phrasePattern ??= new RegExp(PHRASE, "uy");
  phrasePattern.lastIndex = start;
  return phrasePattern.test(text) ? phrasePattern.lastIndex : undefined;
}

export const isPhrase = (text: string): boolean => phraseEnd(text, 0) === text.length;

type Opens = (quote: string, at: number) => boolean;

/** Tells whether a quote opens a string on its line. It must be asked from left to right. */
export function quoteTracker(text: string): Opens {
  let marks: ReturnType<string["matchAll"]> | undefined;
  let mark: IteratorResult<RegExpExecArray> | undefined;
  const open = new Set<string>();
  return (quote, at) => {
    marks ??= text.matchAll(QUOTE_OR_LINE);
    for (mark ??= marks.next(); !mark.done && mark.value.index < at; mark = marks.next()) {
      if (mark.value[0] === "\n") open.clear();
      else if (!open.delete(mark.value[0])) open.add(mark.value[0]);
    }
    return !open.has(quote);
  };
}

/** Reads passphrases from left to right: several plain words that fill a pair of quotes. */
export function phraseReader(text: string, opens: Opens): (value: Value, from: number) => Value | undefined {
  return ({ start, quoted }, from) => {
    const quote = quoted
      ? text.slice(from, start)
      : QUOTED_OPTION.exec(text.slice(Math.max(0, from - 90), from))?.[1];
    const end = quote && phraseEnd(text, start);
    if (!end || !text.startsWith(quote, end) || opens(quote, from) !== quoted) return undefined;
    const phrase = text.slice(start, end);
    return phrase.includes(quote) ? undefined : { start, end, text: phrase, quoted: true, phrase: true };
  };
}
