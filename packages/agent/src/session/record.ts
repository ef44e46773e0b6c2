import { parseJson } from "@clawsentry/common";
import type { ContextBinding } from "@clawsentry/mcp";
import type { Message } from "@clawsentry/models";
import * as v from "valibot";

const FORMAT_VERSION = 1;

/** One line of a session file. It is applied whole or, if it was cut, not at all. */
export interface SessionRecord {
  /** What was said. */
  messages: Message[];
  turn?: string;
  binding?: ContextBinding;
  /** The context after this record, so that nothing before it need be read. */
  base?: { cause: "compaction" | "switch" | "reset"; messages: Message[]; summary?: string };
}

const text = v.string();
const messages = v.array(
  v.variant("role", [
    v.object({ role: v.literal("user"), content: text }),
    v.object({
      role: v.literal("assistant"),
      content: text,
      toolCalls: v.optional(v.array(v.object({ id: text, name: text, arguments: text }))),
    }),
    v.object({ role: v.literal("tool"), content: text, callId: text, name: text }),
  ]),
);
const Stored = v.object({ messages, base: v.optional(v.object({ messages })) });

export function parseLine(line: string): Record<string, unknown> | undefined {
  const value = parseJson(line);
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : undefined;
}

/** Undefined for a damaged line. */
export function decodeRecord(line: string, file: string): SessionRecord | undefined {
  const value = parseLine(line);
  if (typeof value?.v === "number" && value.v > FORMAT_VERSION) {
    throw new Error(`${file} was written by a newer release (format ${value.v}). Upgrade to go on with it.`);
  }
  return v.is(Stored, value) ? (value as SessionRecord) : undefined;
}

const FREE_TEXT = new Set(["content", "arguments", "summary", "text"]);

export function encodeRecord(
  record: SessionRecord,
  facts: object,
  redact?: (text: string) => string,
): string {
  const redacted = (key: string, value: unknown) =>
    typeof value === "string" && FREE_TEXT.has(key) ? redact?.(value) : value;
  const line = { v: FORMAT_VERSION, at: new Date().toISOString(), ...facts, ...record };
  return JSON.stringify(line, redact && redacted);
}
