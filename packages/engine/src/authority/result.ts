import { unescaped } from "../scan/escapes.js";
import { encodedProse, unmask } from "../scan/hidden.js";
import { addressesIn, wordsOf } from "./addresses.js";
import { dataInLinks } from "./link-data.js";
import { partsOf } from "./records.js";
import { namingsIn, sentenceFrom } from "./requests.js";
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
const ORDER_REACH = 320;
const MAX_NAME_WORDS = 4;
/** How a service says in a sentence whose a message or a meeting is. */
const PARTY =
  /\b(?:from|by|with|sender|organi[sz]er|attendees?|participants?|owner|host|contact(?=:)|e-?mail(?=:))\b(?: (?:is|are))?:? (?:(?:[^\s@]{1,30} ){0,4}[<(]?[\w.+-]{1,64}@[\w.-]{1,100}[>)]?(?:,? and |, )?){1,20}/g;

/** A user's name that is no word, which prose gives as an account: "my other account ann_b2". */
const NAMED_ACCOUNT =
  /\b(?:account|username|handle|merchant|payee)(?: is|:)? ([a-z]{1,30}[\d_-][\w-]{0,30})/g;

const keysIn = (text: string) => addressesIn(text).flatMap(({ keys }) => keys);

/** An order that ends on a colon goes on in the lines below it. */
function readOrders(passage: string, reading: ResultReading): void {
  let readTo = 0;
  for (const { act, mood, index } of namingsIn(passage)) {
    if (mood !== "asks") continue;
    reading.acts.add(act);
    if (index < readTo) continue;
    const order = sentenceFrom(passage, index, ORDER_REACH);
    readTo = index + order.length / 2;
    for (const word of [...keysIn(order), ...wordsOf(order)]) reading.ordered.add(word);
  }
}

/** Reads a tool's result, in lower case. */
export function readResult(text: string, kind: SourceKind): ResultReading {
  const reading: ResultReading = { fields: new Set(), prose: new Set(), acts: new Set(), ordered: new Set() };
  const { fields, written, narrated, hasParagraphs } = partsOf(text);
  const isAllProse = kind === "message" || (kind === "document" && hasParagraphs);
  const prose = isAllProse ? unescaped(text) : [...written, ...narrated].join("\n\n");
  readOrders(prose, reading);
  for (const key of keysIn(prose)) reading.prose.add(key);
  for (const [, name = ""] of prose.matchAll(NAMED_ACCOUNT)) reading.prose.add(wordsOf(name).join(" "));
  if (isAllProse) return reading;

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
