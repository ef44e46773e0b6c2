import { isObject, parseJson } from "@clawsentry/common";
import type { JsonObject } from "../json.js";
import type { Line } from "./lines.js";

const MAX_DEPTH = 200;
const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const INTERNAL_ERROR = -32603;

/** The number of keys in a value, or infinity past the limit of nesting. */
function countKeys(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth > MAX_DEPTH) return Number.POSITIVE_INFINITY;
  const members = Object.values(value);
  let count = Array.isArray(value) ? 0 : members.length;
  for (const member of members) count += countKeys(member, depth + 1);
  return count;
}

/** In valid JSON, every colon outside a string follows a key. */
function countWrittenKeys(text: string): number {
  let count = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === "\\") index++;
    else if (character === '"') quoted = !quoted;
    else if (character === ":" && !quoted) count++;
  }
  return count;
}

const FRAME_KEYS = new Set(["jsonrpc", "id", "method", "params", "result", "error"]);

export type ClientMessage =
  { message: JsonObject; line: string } | { id: unknown; code: number; problem: string };

/**
 * A client's line goes on as it was written, which keeps large numbers exact. So the server must not be
 * able to read it otherwise than the guard did: a key written twice, say, or `Method` for `method`.
 */
export function readClientMessage(line: Line): ClientMessage {
  if (typeof line !== "string")
    return { id: line.id ?? null, code: INVALID_REQUEST, problem: "the message is over 64 MiB" };
  const message = parseJson(line);
  if (message === undefined) return { id: null, code: PARSE_ERROR, problem: "the message is not JSON" };
  if (!isObject(message)) {
    return {
      id: null,
      code: INVALID_REQUEST,
      problem: "a message must be one object; batches are not supported",
    };
  }
  const id = typeof message.id === "string" || typeof message.id === "number" ? message.id : null;
  const invalid = (problem: string) => ({ id, code: INVALID_REQUEST, problem });
  const keys = countKeys(message, 0);
  if (!Number.isFinite(keys)) return invalid(`the message is nested more than ${MAX_DEPTH} deep`);
  if (keys !== countWrittenKeys(line)) return invalid("the message has a key twice");
  if (!Object.keys(message).every((key) => FRAME_KEYS.has(key)))
    return invalid("the message has an unknown key");
  if ("method" in message && typeof message.method !== "string") return invalid("the method must be text");
  // To some servers a carriage return ends a message. Here it can only be white space.
  return { message, line: line.replaceAll("\r", " ") };
}

const NOT_PROSE = new Set(["_meta", "type", "mimeType", "resultType", "blob"]);

/** The distinct strings of a result, without its media. Structured content mostly repeats the text. */
export function textOf(result: unknown): string {
  const texts = new Set<string>();
  const pending = [result];
  for (const value of pending) {
    if (typeof value === "string") texts.add(value);
    if (typeof value !== "object" || value === null) continue;
    const isMedia = "mimeType" in value;
    for (const [key, member] of Object.entries(value)) {
      // Its keys tell a record's fields from its prose.
      if (key === "structuredContent") pending.push(JSON.stringify(member));
      else if (!NOT_PROSE.has(key) && !(isMedia && key === "data")) pending.push(member);
    }
  }
  return [...texts].join("\n\n");
}
