import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { Channel, Outgoing, Span, Style } from "../contract.js";
import { blocksOf } from "./blocks.js";
import { splitText } from "./split.js";

/** The lexer is slow on some long texts, so a longer one is shown as it was written. */
const MAX_CHARS = 100_000;
const MAX_COLUMN = 40;

/**
 * Styles travel through the splitter as marks in the text. A mark is one of Unicode's noncharacters,
 * and its low bits are the styles of what follows it.
 */
const STYLES: readonly Style[] = ["bold", "italic", "strike", "code"];
const [BOLD, ITALIC, STRIKE, CODE] = [1, 2, 4, 8];
const PLAIN = 0xfdd0;
const MARKS = /[\ufdd0-\ufddf]/g;
/** The most that a change of style adds to a message, in any dialect. */
const MARK_COST = 16;

const unmarked = (text: string) => text.replace(MARKS, "");

function styled(text: string, bits: number): string {
  if (bits === 0) return text;
  return text.replace(/.+/g, (line) => String.fromCharCode(PLAIN + bits) + line + String.fromCharCode(PLAIN));
}

/** A link's address is always in view. */
function link({ href, tokens }: Tokens.Link | Tokens.Image, bits: number): string {
  const label = inline(tokens, bits);
  const shown = unmarked(label);
  if (!shown) return href;
  return [shown, `mailto:${shown}`, `http://${shown}`, ""].includes(href) ? label : `${label} (${href})`;
}

function inline(tokens: readonly Token[], bits = 0): string {
  const write = (token: MarkedToken): string => {
    switch (token.type) {
      case "strong":
        return inline(token.tokens, bits | BOLD);
      case "em":
        return inline(token.tokens, bits | ITALIC);
      case "del":
        // Single tildes are ranges far more often, as in "3~5 or 6~8".
        return token.raw.startsWith("~~") ? inline(token.tokens, bits | STRIKE) : styled(token.raw, bits);
      case "codespan":
        return styled(token.text, bits | CODE);
      case "link":
      case "image":
        return link(token, bits);
      case "br":
        return "\n";
      case "escape":
        return styled(token.text, bits);
      default:
        return styled(token.raw, bits);
    }
  };
  return (tokens as MarkedToken[]).map(write).join("");
}

function fenced(code: string, language = ""): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(Math.min(longest + 1, 12));
  return `${fence}${/^[\w+#.-]{0,20}/.exec(language)?.[0]}\n${code}\n${fence}`;
}

const width = (text: string) => text.length + (text.match(/[\u2e80-\ud7a3\uff01-\uff60]/g)?.length ?? 0);

/** Few platforms have tables, and all have code. */
function table({ header, rows }: Tokens.Table): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => unmarked(inline(cell.tokens))));
  const widths = header.map((_, column) =>
    Math.min(MAX_COLUMN, Math.max(...cells.map((row) => width(row[column] ?? "")))),
  );
  cells.splice(
    1,
    0,
    widths.map((size) => "-".repeat(size)),
  );
  const pad = (cell: string, column: number) =>
    cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - width(cell)));
  return fenced(cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n"));
}

/** Puts `first` before the first line of prose and `rest` before the others. Code is left as it is. */
function indented(text: string, first: string, rest: string): string {
  const pieces = blocksOf(text).map((block, index) =>
    block.code
      ? `${index === 0 ? `${first}\n` : ""}${fenced(block.text, block.language)}`
      : (index === 0 ? first : rest) + block.text.trimEnd().replaceAll("\n", `\n${rest}`),
  );
  return pieces.join("\n") || first;
}

function list({ items, ordered, start }: Tokens.List): string {
  const lines = items.map(({ tokens, task, checked }, index) => {
    const bullet = ordered ? `${Number(start) + index}. ` : task ? "" : "• ";
    return indented(blocks(tokens), task ? `${bullet}${checked ? "☑" : "☐"} ` : bullet, "   ");
  });
  return lines.join("\n");
}

function block(token: MarkedToken): string {
  switch (token.type) {
    case "heading":
      return inline(token.tokens, BOLD);
    case "paragraph":
    case "text":
      return inline((token.tokens ?? [token]).filter(({ type }) => type !== "checkbox"));
    case "code":
      return fenced(token.text, token.lang);
    case "blockquote":
      return indented(blocks(token.tokens), "> ", "> ");
    case "list":
      return list(token);
    case "table":
      return table(token);
    case "hr":
      return "———";
    case "checkbox":
    case "space":
      return "";
    default:
      return token.raw.trimEnd();
  }
}

function blocks(tokens: readonly Token[]): string {
  let written = "";
  let gap = "";
  for (const token of tokens as MarkedToken[]) {
    const text = block(token);
    if (text) [written, gap] = [written + gap + text, "\n"];
    if (written && /\n\s*\n\s*$/.test(token.raw.slice(-20))) gap = "\n\n";
  }
  return written;
}

function flattened(source: string): string {
  try {
    return source.length > MAX_CHARS ? source : blocks(Lexer.lex(source));
  } catch {
    // It is nested too deeply.
    return source;
  }
}

/** Markdown as messages within the channel's limit. HTML stays text. */
export function splitMarkdown(source: string, channel: Pick<Channel, "limit" | "measure">): Outgoing[] {
  const { limit, measure = (text) => text.length } = channel;
  const parts = splitText(flattened(unmarked(source)), {
    // A style that is cut is closed in one part, and opened again in the next.
    limit: limit - MARK_COST,
    measure: (text) => measure(unmarked(text)) + MARK_COST * (text.match(MARKS)?.length ?? 0),
  });
  let bits = 0;
  function spansOf(text: string): Span[] {
    const spans: (Span & { bits: number })[] = [];
    for (const piece of text.split(/(?=[\ufdd0-\ufddf])/)) {
      const words = unmarked(piece);
      if (words !== piece) bits = piece.charCodeAt(0) - PLAIN;
      const last = spans.at(-1);
      if (last?.bits === bits) last.text += words;
      else if (words) spans.push({ text: words, bits, styles: STYLES.filter((_, at) => bits & (1 << at)) });
    }
    return spans.map(({ text: words, styles }) => ({ text: words, styles }));
  }
  return parts
    .map((part) => ({
      text: unmarked(part),
      styled: blocksOf(part)
        .map((each) => ({ ...each, text: unmarked(each.text), spans: spansOf(each.text) }))
        .filter(({ text }) => text.trim()),
    }))
    .filter(({ styled: shown }) => shown.length > 0);
}
