import { isObject } from "@clawsentry/common";
import type { Fields, RpcId, RpcReply } from "./types.js";

export const MAX_MESSAGE_BYTES = 10 * 1024 * 1024;
export const MAX_NESTING = 128;
/** Parsing time follows the number of values far more than the number of bytes. */
const MAX_VALUES = 250_000;

const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;

export function rpcResult<Result>(id: RpcId | null, result: Result): RpcReply<Result> {
  return { jsonrpc: "2.0", id, result };
}

export function rpcError(id: RpcId | null, code: number, message: string, data?: unknown): RpcReply<never> {
  return { jsonrpc: "2.0", id, error: data === undefined ? { code, message } : { code, message, data } };
}

/** Why a message could not be read, and the id that a refusal must carry to be heard. */
export interface Unreadable {
  problem: string;
  code: number;
  id: RpcId | null;
}

const STRING = String.raw`"(?:[^"\\]|\\.){0,200}"`;
const MEMBER = String.raw`${STRING}\s*:\s*(?:${STRING}|[\w.+-]+)`;
const ID = String.raw`"id"\s*:\s*(${STRING}|-?\d{1,15})`;
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${MEMBER}\s*,\s*){0,4}${ID}\s*[,}]`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID}\s*(?:,\s*${MEMBER}\s*){0,4}\}\s*$`);

/** How much of each end of a message `salvageId` looks at. */
export const SALVAGE_CHARS = 1024;

/** Finds the request's id at either end of text that cannot be parsed. */
export function salvageId(text: string): RpcId | null {
  const found = ID_AT_START.exec(text.slice(0, SALVAGE_CHARS)) ?? ID_AT_END.exec(text.slice(-SALVAGE_CHARS));
  try {
    return found?.[1] ? JSON.parse(found[1]) : null;
  } catch {
    return null;
  }
}

/** For a message that passed the size limit, of which only the two ends need be kept. */
export function oversized(ends: string): Unreadable {
  return { problem: "the message is larger than 10 MiB", code: INVALID_REQUEST, id: salvageId(ends) };
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === 0x5c) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** Checked on the text, because parsing millions of brackets would hold up every other caller. */
function shapeProblem(text: string): string | undefined {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x22) at = endOfString(text, at);
    else if (code === 0x5d || code === 0x7d) depth--;
    else if (code === 0x5b || code === 0x7b || code === 0x2c) {
      if (code !== 0x2c && ++depth > MAX_NESTING)
        return `the message is nested more than ${MAX_NESTING} deep`;
      if (++values > MAX_VALUES) return `the message holds more than ${MAX_VALUES} values`;
    }
  }
  return undefined;
}

/** Parses one JSON object within the limits of size and nesting. */
export function parseMessage(raw: string): { message: Fields } | Unreadable {
  const text = raw.charCodeAt(0) === 0xfeff ? raw.slice(1) : raw;
  if (text.length > MAX_MESSAGE_BYTES) return oversized(text);
  const problem = shapeProblem(text);
  if (problem) return { problem, code: INVALID_REQUEST, id: salvageId(text) };
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    return { problem: "the message is not valid JSON", code: PARSE_ERROR, id: salvageId(text) };
  }
  if (isObject(message)) return { message };
  return { problem: "the message must be one JSON object", code: INVALID_REQUEST, id: null };
}

/** Undefined for a notification, and null for an id that is neither a string nor a number. */
export function idOf({ id }: Fields): RpcId | null | undefined {
  return id === undefined || typeof id === "string" || typeof id === "number" ? id : null;
}
