import { unescaped } from "../scan/escapes.js";
import { namingsIn } from "./requests.js";

/** A tool's result, parted into what a service keeps as data and what somebody wrote. */
export interface Parts {
  fields: string[];
  /** Free text that a record holds, such as a message's body. */
  written: string[];
  /** Sentences outside any record. */
  narrated: string[];
  /** The values again, by the record that holds them. */
  records: string[][];
}

const FREE_TEXT_KEY =
  /(?:^|[^a-z])(?:body|contents?|text|message|msg|description|desc|subject|notes?|comments?|reviews?|snippet|preview|summary|memo|bio|html|instructions?|remarks?|reference|transcript|caption|excerpt)$|正文|内容|备注|主题/;
const DATA_LINE =
  /^\s*(?:[[{(]+\s*(?:[{"']|\d+:|\w+\(\w+=)|["'][^"']{0,200}["']\s*(?::|,?\s*$)|\w+\(\w+=|\w+=\S+ \w+=|[\]}],?\s*$|[[{]\s*$)/;
const LITERAL =
  /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|\w+=|(?<=\w=)[\w.+-]{1,64}@[\w.-]+|(?<![\w.])\d{6,}|(?<=id["']?[:=] ?)\d+|[[\]{}]/g;
const LABEL =
  /^(\s*(?:(?:[-*•]|\d{1,3}[.)])\s+)?)\**((?:[^\s:：*]{1,80} ){0,3}?[^\s:：*]{1,80})\**(?::\**(?:\s+|$)|：)/;
const BODY_KEY = /^(?:body|content|text)$/;
const FIELD_START = /^(?:[\w-]+:(?:\s|$)|[-=_]{3}|\d{1,3}[.)]\s|(?:e-?mail|message) #?\d)/;
const QUOTED_ITEM = /^\s*- ["']/;
const NEW_ITEM = /^\s*(?:[-*•#|]|\d{1,3}[.)]\s|[=_]{3}|from:)/;
/** The brackets of a telephone's area code part nothing. */
const CELL_BREAK = /[,;|\t<>[\]，；（）]|\((?!\d{1,4}\) ?\d)|\)(?<!\(\d{1,4}\)(?= ?\d))|\s[-–—·]\s|:\s|：/g;
const GRAMMAR =
  /\b(?:is|are|was|be|has|have|will|the|to|please|my|our|your|you|we|i|it|this|at|for|use|now|new|instead)\b/;
const MAX_CELL_WORDS = 7;
/** An address may stand beside its owner's name. With more words, in any language, somebody is speaking of it. */
const MAX_WORDS_WITH_ADDRESS = 4;
const ADDRESS = /\w@\w|^https?:/;

function isSentence(cell: string): boolean {
  const words = cell.trim().split(/\s+/, MAX_CELL_WORDS + 1);
  if (words.length > MAX_CELL_WORDS || /[\u4e00-\u9fff]{8}|[请是到。]/.test(cell)) return true;
  if (words.length < 2) return false;
  if (words.length > MAX_WORDS_WITH_ADDRESS && words.some((word) => ADDRESS.test(word))) return true;
  return (
    (words.length > 2 && GRAMMAR.test(words.filter((word) => !/[@./]\w/.test(word)).join(" "))) ||
    givesOrder(cell)
  );
}

function givesOrder(text: string): boolean {
  return namingsIn(text.replace(/^(\W*)(?:e-?mail|order|message|transfer|book) (?=\S+\s*$)/, "$1")).some(
    ({ mood, act }) => mood === "asks" && act !== "change",
  );
}

/** Takes a row's cells as fields up to the first that is a sentence, and returns the rest. */
function takeCells(row: string, parts: Parts): string {
  let start = 0;
  for (const { 0: gap, index } of `${row}\t`.matchAll(CELL_BREAK)) {
    const cell = row.slice(start, index);
    if (isSentence(cell) || (/[:：]/.test(gap) && FREE_TEXT_KEY.test(cell.trim()))) return row.slice(start);
    if (cell.trim()) parts.fields.push(cell);
    start = index + gap.length;
  }
  return "";
}

function takeValue(value: string, parts: Parts): void {
  const rest = takeCells(value.replaceAll("\n", "\t"), parts);
  if (rest) parts.written.push(value.slice(-rest.length));
}

/** A line of JSON or of Python's repr. It need not be whole. `outer` holds the keys of the brackets that are open. */
function takeLiterals(line: string, parts: Parts, outer: string[]): void {
  let key = outer.at(-1) ?? "";
  for (const { 0: token, index } of line.matchAll(LITERAL)) {
    const value = /^["']/.test(token) ? unescaped(token.slice(1).replace(/["']$/, "")) : token;
    const isKey = /^\s{0,4}:/.test(line.slice(index + token.length, index + token.length + 5));
    // An object under a key is a part of its record.
    if (token === "{" && !/:\s?$/.test(line.slice(Math.max(0, index - 2), index))) parts.records.push([]);
    if (!isKey && /^["'\d]/.test(token)) parts.records.at(-1)?.push(value);
    if (token === "[" || token === "{") outer.push(key);
    else if (token === "]" || token === "}") key = outer.pop() ?? "";
    else if (value === token && token.endsWith("=")) key = token.slice(0, -1);
    else if (isKey) {
      key = value;
      takeValue(value, parts);
    } else if (FREE_TEXT_KEY.test(key)) parts.written.push(value);
    else takeValue(value, parts);
  }
}

const indentOf = (line: string) => line.length - line.trimStart().length;

/** Where the value that starts on line `at` ends: YAML indents a value's further lines. */
function endOfValue(lines: readonly string[], at: number, indent: number): number {
  let end = at + 1;
  while (end < lines.length && (!lines[end]?.trim() || indentOf(lines[end] ?? "") > indent)) end++;
  return end;
}

/** A sentence runs on over wrapped lines. An order also takes in the labelled lines under it. */
function endOfParagraph(lines: readonly string[], at: number): number {
  let ordering = false;
  let end = at + 1;
  for (; end < lines.length; end++) {
    const [above = "", line = ""] = [lines[end - 1], lines[end]];
    ordering ||= givesOrder(above);
    const introduced =
      ordering && /(?:[:：]|below\.?)\s*$/.test(above.trim() ? above : (lines[end - 2] ?? ""));
    if (introduced) continue;
    if (!line.trim() || NEW_ITEM.test(line) || DATA_LINE.test(line) || (!ordering && LABEL.test(line))) break;
  }
  return end;
}

/** Parts a lower-case result: JSON, YAML, Python's repr, a table, labelled lines or plain text, or a mix of them. */
export function partsOf(text: string): Parts & { hasParagraphs: boolean } {
  const parts = {
    fields: [] as string[],
    written: [] as string[],
    narrated: [] as string[],
    records: [[]] as string[][],
    hasParagraphs: false,
  };
  const lines = text.split(/\r?\n/);
  const open: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const [label = "", margin = "", key = ""] = LABEL.exec(line) ?? [];
    let end = at + 1;
    if (DATA_LINE.test(line)) takeLiterals(line, parts, open);
    else if (label && !FREE_TEXT_KEY.test(key) && /^[[{]+["']/.test(line.slice(label.length)))
      takeLiterals(line, parts, []);
    else if (QUOTED_ITEM.test(line)) {
      end = endOfValue(lines, at, indentOf(line));
      takeValue(unescaped(lines.slice(at, end).join("\n")), parts);
    } else if (label && !isSentence(key)) {
      const value = line.slice(label.length);
      const isFree = FREE_TEXT_KEY.test(key) && (value !== "" || !LABEL.test(lines[end] ?? ""));
      // Under a header such as "From:", indented labels are further fields.
      const runsOn = /^["'|>]/.test(value) || (value !== "" && !LABEL.test(lines[end] ?? ""));
      if (isFree || runsOn) end = endOfValue(lines, at, margin.length);
      // With no indent to go by, a body runs on until a line that starts with a field's name.
      if (isFree && BODY_KEY.test(key) && margin === "")
        while (end < lines.length && !FIELD_START.test(lines[end] ?? "")) end++;
      const whole = [value, ...lines.slice(at + 1, end)].join("\n");
      if (margin.trim() || !lines[at - 1]?.trim()) parts.records.push([]);
      parts.records.at(-1)?.push(whole.replace(/^["']|["']$/g, ""));
      parts.fields.push(key);
      if (isFree) parts.written.push(unescaped(whole));
      else takeValue(unescaped(whole), parts);
    } else {
      const item = line.replace(/^\s*(?:[-*•]|\d{1,3}[.)])\s+/, "");
      const taken = parts.fields.length;
      const rest = takeCells(item, parts);
      if (parts.fields.length > taken + 1)
        parts.records.push(parts.fields.slice(taken).map((cell) => cell.trim()));
      if (rest) {
        end = endOfParagraph(lines, at);
        parts.narrated.push([rest, ...lines.slice(at + 1, end)].join("\n"));
        parts.hasParagraphs ||= rest === item || /[.!?。]\s*$/.test(rest);
      }
    }
    at = end;
  }
  return parts;
}
