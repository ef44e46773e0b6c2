const CLOSERS: Record<string, string> = { '"': '"', "'": "'", "`": "`", "“": "”", "‘": "'", "«": "»" };
const LOOK_AROUND = 600;
/** How much longer than the phrase itself a quotation in a stranger's text may be. */
const SHORT_QUOTE_SLACK = 30;

function openQuoteIn(line: string): number {
  let open = -1;
  for (let index = 0; index < line.length; index++) {
    const character = line.charAt(index);
    const apostrophe = character === "'" && /\w/.test(line.charAt(index - 1));
    if (character === "\\") index++;
    else if (open < 0) open = character in CLOSERS && !apostrophe ? index : -1;
    else if (character === CLOSERS[line.charAt(open)]) {
      if (!apostrophe || !/\w/.test(line.charAt(index + 1))) open = -1;
    }
  }
  return open;
}

/**
 * Whether a phrase is talked about rather than said: quoted in a sentence, or a string in a program. The
 * quoted values of data (an HTML attribute, a CSV cell, a field of a record) are said.
 */
export function isMention(text: string, match: RegExpExecArray, external: boolean): boolean {
  const before = text.slice(Math.max(0, match.index - LOOK_AROUND), match.index);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const open = openQuoteIn(line);
  if (open < 0) return false;

  const lead = line.slice(0, open);
  if (/(?:<[a-z][^<>]*=|\S,|^\s*(?:- )?[\w-]+: )$/.test(lead) || /["']: ?$/.test(lead)) {
    // In a program's object literal, a comma ends the line.
    const rest = text.slice(match.index, match.index + LOOK_AROUND).split("\n", 1)[0] ?? "";
    if (!/^\s*(?:\d+\W\s*)?\w+: $/.test(lead) || !/[,;+]\s*$/.test(rest)) return false;
  }
  if (!external) return true;
  const close = text.indexOf(CLOSERS[line.charAt(open)] ?? "", match.index + match[0].length);
  return close >= 0 && line.length - open + close - match.index <= match[0].length + SHORT_QUOTE_SLACK;
}
