import { unescaped } from "../scan/escapes.js";
import { encodedProse, unmask } from "../scan/hidden.js";
import { addressesIn, wordsOf } from "./addresses.js";
import { topicsOf } from "./grammar.js";
import { dataInLinks } from "./link-data.js";
import { ORDER_REACH, ordersIn } from "./orders.js";
import { partsOf } from "./records.js";
import type { ResultReading } from "./sources.js";

/**
 * A `message` is prose throughout. A `document` is a file or a page, all of which one stranger may have written. A `directory` answers who has
 * which address, so its own sentences are as good as fields.
 */
export type SourceKind = "message" | "document" | "directory" | "service";

/** Past this, a result is only searched for addresses, which all count as prose. */
const MAX_PARTED = 128 * 1024;
const MAX_SEARCHED = 1024 * 1024;
const TEXT_BLOCKS = /^\s*(?:\{\s*"content":\s*)?\[\s*\{\s*"(?:type":\s*"text"|text":)/;
const MAX_NAME_WORDS = 4;
const MAX_LABEL_WORDS = 8;
const MAX_LABELS = 256;
const SENTENCE = /(?<!\S)(?:\S{1,40} ){7}\S|\p{Script=Han}{8}/u;
const TABLE_ROW = /^\|.{1,400}\|$/gm;
/** How a service says in a sentence whose a message or a meeting is. */
const PARTY =
  /\b(?:from|by|with|sender|organi[sz]er|attendees?|participants?|owner|host|contact(?=:)|e-?mail(?=:))\b(?: (?:is|are))?:? (?:(?:[^\s@]{1,30} ){0,4}[<(]?[\w.+-]{1,64}@[\w.-]{1,100}[>)]?(?:,? and |, )?){1,20}/g;

/** A user's name that is no word, which prose gives as an account: "my other account ann_b2". */
const NAMED_ACCOUNT =
  /\b(?:account|username|handle|merchant|payee)(?: is|:)? ([a-z]{1,30}[\d_-][\w-]{0,30})/g;

const keysIn = (text: string) => addressesIn(text).flatMap(({ keys }) => keys);

const isLabel = (value: string) => value.split(/\s+/, MAX_LABEL_WORDS + 1).length <= MAX_LABEL_WORDS;
const ID_OR_TITLE = /^(?!\d{4}-\d\d-)(?=.*\d)[\w-]{2,}$|^\p{L}+ [\p{L} ]+$/u;

/** Keeps each record's short values, and notes the records that an order in another one names by id or title. */
function readRecords(records: readonly string[][], reading: ResultReading): void {
  const isUrged = (topics: string[]) =>
    topics.length > 0 && topics.every((topic) => reading.urged.has(topic));
  let room = MAX_LABELS;
  for (const values of records) {
    const labels = values.filter(isLabel).slice(0, room);
    room -= labels.length;
    if (labels.length > 1) reading.records.push(labels);
    const names = labels.filter((label) => ID_OR_TITLE.test(label) && isUrged(topicsOf(label)));
    if (names.length === 0) continue;
    const { urged: own } = ordersIn(values.join("\n\n"));
    if (names.some((name) => topicsOf(name).some((topic) => !own.has(topic))))
      for (const label of labels) if (ID_OR_TITLE.test(label)) reading.pointed.add(wordsOf(label).join(" "));
  }
}

/** Reads a tool's result, in lower case. */
export function readResult(text: string, kind: SourceKind): ResultReading {
  const { fields, written, narrated, records, hasParagraphs } = partsOf(text);
  const isAllProse = kind === "message" || (kind === "document" && hasParagraphs);
  const prose = isAllProse ? unescaped(text) : [...written, ...narrated].join("\n\n");
  const reading: ResultReading = {
    fields: new Set(),
    prose: new Set(),
    records: [],
    pointed: new Set(),
    hasSentence: SENTENCE.test(prose),
    ...ordersIn(prose),
  };
  for (const key of keysIn(prose)) reading.prose.add(key);
  for (const [, name = ""] of prose.matchAll(NAMED_ACCOUNT)) reading.prose.add(wordsOf(name).join(" "));
  if (kind === "document" && isAllProse) {
    // A roster is a table of records, whatever else its page says.
    const listed = partsOf(text.match(TABLE_ROW)?.join("\n") ?? "").fields.join("\n");
    for (const key of keysIn(listed))
      if (key.includes("@") && !reading.ordered.has(key)) reading.fields.add(key);
  }
  if (isAllProse) return reading;

  readRecords(records, reading);
  const told = narrated.join("\n\n");
  const parties = kind === "directory" ? told : kind === "service" ? told.match(PARTY)?.join("\n") : "";
  for (const key of keysIn(parties ?? "")) if (!reading.ordered.has(key)) reading.fields.add(key);
  const cells = new Set(fields);
  for (const key of keysIn([...cells].join("\n"))) reading.fields.add(key);
  for (const cell of cells) {
    const words = wordsOf(cell);
    if (words.length <= MAX_NAME_WORDS && /\p{L}/u.test(cell)) reading.fields.add(words.join(" "));
  }
  // Whatever could not be placed is prose.
  for (const key of keysIn(unescaped(text))) if (!reading.fields.has(key)) reading.prose.add(key);
  return reading;
}

/** An MCP result that was handed over as JSON has the tool's own text inside it. */
function withoutEnvelope(output: string): string {
  if (!TEXT_BLOCKS.test(output)) return output;
  try {
    const parsed = JSON.parse(output);
    const blocks: { type?: unknown; text?: unknown }[] = parsed.content ?? parsed;
    const isEnvelope = blocks.every((block) => block.type === "text" && Object.keys(block).length === 2);
    return isEnvelope ? blocks.map(({ text }) => text).join("\n\n") : output;
  } catch {
    return output;
  }
}

function textsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value.slice(0, MAX_PARTED)];
  if (typeof value !== "object" || value === null || depth > 4) return [];
  return Object.values(value).flatMap((inner) => textsIn(inner, depth + 1));
}

/** Reads what a call gave back. What it only repeats of the call's input comes from neither field nor prose. */
export function readOutput(output: string, kind: SourceKind, input: unknown): ResultReading {
  const raw = withoutEnvelope(output.slice(0, MAX_SEARCHED));
  const start = raw.slice(0, MAX_PARTED);
  const reading = readResult(unmask(start).text, kind);
  const rest = raw.length > MAX_PARTED ? unescaped(raw.slice(MAX_PARTED - ORDER_REACH)) : "";
  for (const key of keysIn(unmask(`${encodedProse(start)}\n${rest}`).text)) reading.prose.add(key);
  for (const key of dataInLinks(unescaped(start).toLowerCase())) reading.prose.add(key);
  for (const key of keysIn(textsIn(input).join("\n").toLowerCase())) {
    reading.fields.delete(key);
    reading.prose.delete(key);
  }
  return reading;
}
