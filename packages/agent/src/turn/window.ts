import { clip } from "@clawsentry/common";
import type { Message } from "@clawsentry/models";
import { tokensOf, totalTokens } from "./tokens.js";

export interface Room {
  tokens: number;
  messages: number;
}

const SHRUNK_RESULT_CHARS = 300;

export function turnStarts(messages: readonly Message[]): number[] {
  return messages.flatMap((message, index) => (message.role === "user" ? [index] : []));
}

/** Where the newest whole turns that fit begin. The last turn is kept whatever its size. */
export function startOfWindow(messages: readonly Message[], room: Room): number {
  let start: number | undefined;
  let tokens = 0;
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index] as Message;
    tokens += tokensOf(message);
    if (start !== undefined && (tokens > room.tokens || messages.length - index > room.messages))
      return start;
    if (message.role === "user") start = index;
  }
  return 0;
}

/** What to send: the turns that fit and, if the last alone does not, it with its oldest tool results cut. */
export function fitToWindow(messages: readonly Message[], room: Room): Message[] {
  const window = messages.slice(startOfWindow(messages, room));
  let excess = totalTokens(window) - room.tokens;
  return window.map((message) => {
    if (excess <= 0 || message.role !== "tool") return message;
    const share = 1 - excess / tokensOf(message);
    const chars = Math.max(
      SHRUNK_RESULT_CHARS,
      Math.floor(message.content.length * share) - SHRUNK_RESULT_CHARS,
    );
    const shrunk = { ...message, content: clip(message.content, chars) };
    excess -= tokensOf(message) - tokensOf(shrunk);
    return shrunk;
  });
}
