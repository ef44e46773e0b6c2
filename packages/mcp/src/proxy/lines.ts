import type { Readable, Writable } from "node:stream";
import { parseJson } from "@clawsentry/common";
import { MAX_MESSAGE_BYTES } from "../json.js";

const NEWLINE = 10;
const EDGE_BYTES = 1024;
const ID = String.raw`"id"\s*:\s*(-?\d+|"(?:[^"\\]|\\.)*")`;
const VERSION = String.raw`"jsonrpc"\s*:\s*"2\.0"`;
const LEADING_ID = new RegExp(String.raw`^\s*\{\s*(?:(?:${VERSION}|"method"\s*:\s*"[^"\\]*")\s*,\s*)*${ID}`);
const TRAILING_ID = new RegExp(String.raw`,\s*${ID}\s*(?:,\s*${VERSION}\s*)?\}\s*$`);

/** A message that is too large is never held. Only its id is kept, if that stands at either end. */
export type Line = string | { id: unknown };

/** Gives each line that is not blank. */
export function onLines(source: Readable, receive: (line: Line) => void, limit = MAX_MESSAGE_BYTES) {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  function take(part: Buffer) {
    size += part.length;
    parts.push(part);
    if (size <= limit) return;
    const bytes = Buffer.concat(parts);
    head ??= bytes.toString("utf8", 0, EDGE_BYTES);
    parts = [Buffer.from(bytes.subarray(-EDGE_BYTES))];
  }

  function finish() {
    const text = Buffer.concat(parts).toString().trim();
    if (head !== undefined)
      receive({ id: parseJson((LEADING_ID.exec(head) ?? TRAILING_ID.exec(text))?.[1] ?? "") });
    else if (text !== "") receive(text);
    [parts, size, head] = [[], 0, undefined];
  }

  source.on("data", (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, end));
      finish();
      start = end + 1;
    }
    if (start < chunk.length) take(chunk.subarray(start));
  });
  source.on("end", finish);
}

/** Stops reading `source` while `sink` is full. */
export function lineWriter(sink: Writable, source: () => Readable | undefined) {
  sink.on("drain", () => source()?.resume());
  sink.on("error", () => source()?.resume());
  return (line: string) => {
    if (sink.writable && !sink.write(`${line}\n`)) source()?.pause();
  };
}
