import { LIMITS, LimitExceeded } from "../limits.js";
import { UNKNOWN } from "../text.js";
import { parseWord, type Word } from "./syntax.js";

const RANGE = /^(?:([-+]?\d+)\.\.([-+]?\d+)|([A-Za-z])\.\.([A-Za-z]))(?:\.\.[-+]?(\d+))?$/;
/** Of a longer range, the numbers between the first and the last are unknown. */
const MAX_RANGE = 256;

function rangeItems(body: string): string[] | undefined {
  const [whole, first = "", last = "", firstLetter, lastLetter, stride] = RANGE.exec(body) ?? [];
  if (whole === undefined) return undefined;
  const from = firstLetter?.charCodeAt(0) ?? Number(first);
  const to = lastLetter?.charCodeAt(0) ?? Number(last);
  const step = Number(stride) || 1;
  const length = Math.floor(Math.abs(to - from) / step) + 1;
  if (!(length <= MAX_RANGE)) return [first, UNKNOWN, last];
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return Array.from({ length }, (_, index) => {
    const item = from + index * step * Math.sign(to - from);
    if (firstLetter) return String.fromCharCode(item).replace(/[^A-Za-z]/, UNKNOWN);
    return item < 0 ? `-${String(-item).padStart(width - 1, "0")}` : String(item).padStart(width, "0");
  });
}

function listItems(body: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  let quote = "";
  for (let at = 0; at < body.length; at++) {
    const character = body.charAt(at);
    if (character === "\\" && quote !== "'") at++;
    else if (quote) quote = character === quote ? "" : quote;
    else if ("'\"`".includes(character)) quote = character;
    else if ("{(".includes(character)) depth++;
    else if ("})".includes(character)) depth--;
    else if (character === "," && depth === 0) {
      items.push(body.slice(start, at));
      start = at + 1;
    }
  }
  return [...items, body.slice(start)];
}

/** The words that `word` becomes once its braces are expanded. `spend` is charged for each. */
export function expandBraces(word: Word, spend: (characters: number) => void): Word[] {
  const done: Word[] = [];
  const pending = [word];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { text, pos } = next;
    const braces = next.parts?.find((part) => part.type === "BraceExpansion");
    if (!braces) {
      done.push(next);
      continue;
    }
    const body = braces.text.slice(1, -1);
    const items = rangeItems(body) ?? listItems(body);
    if (done.length + pending.length + items.length > LIMITS.braceWords) {
      throw new LimitExceeded(`its braces expand to more than ${LIMITS.braceWords} words`);
    }
    // Braces around a single item stay as they are, though braces inside them still expand.
    const literal = items.length === 1 && items[0] === body;
    for (const item of literal ? [`\\{${body}\\}`] : items.reverse()) {
      spend(text.length);
      const expanded = parseWord(text.slice(0, braces.pos - pos) + item + text.slice(braces.end - pos));
      if (expanded) pending.push(expanded);
    }
  }
  return done;
}
