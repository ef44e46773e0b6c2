import { unmask } from "../scan/hidden.js";
import type { SessionState } from "../state.js";
import { addressesIn } from "./addresses.js";
import { hidesText } from "./authorship.js";
import { closingQuestion, readPrompt } from "./prompt.js";
import { readResult } from "./result.js";
import { Sources } from "./sources.js";
import { hearQuestion, hearStranger, hearWishes, withdrawWishes } from "./wishes.js";

/** Who wrote a prompt. Only the user's has authority. */
export type Author = "user" | "agent" | "guest";

/** What a prompt that has no authority is called in a question. */
export const PROMPT_NAMES: Readonly<Record<Author, string>> = {
  user: "a prompt with hidden text",
  agent: "a prompt that the user did not write",
  guest: "a guest's message",
};

const OFFERED_KEY = "authority:offered-addresses";
/** A longer prompt is mostly pasted text, with the user's own words before or after it. */
const PROMPT_END = 16 * 1024;

function readable(prompt: string): string {
  const long = prompt.length > 2 * PROMPT_END;
  return unmask(long ? `${prompt.slice(0, PROMPT_END)}\n\n${prompt.slice(-PROMPT_END)}` : prompt).text;
}

export function hearPrompt(state: SessionState, sessionId: string, prompt: string, author: Author): void {
  const text = readable(prompt);
  const sources = new Sources(state, sessionId);
  const hidden = hidesText(prompt);
  if (author === "user" && !hidden) {
    if (hearWishes(state, readPrompt(text)))
      sources.addGivenDigests((state.get(OFFERED_KEY) as string[]) ?? []);
    sources.addGiven(text);
  } else if (author === "guest") {
    withdrawWishes(state);
    sources.add(PROMPT_NAMES.guest, readResult(text, "message"));
  } else {
    hearStranger(state, readPrompt(text));
    if (hidden) sources.add(PROMPT_NAMES.user, readResult(text, "message"));
  }
  // Whatever comes next is no answer to the agent's question.
  hearReply(state, sessionId, "");
}

/** Keeps what the agent's closing question named, so that "yes" can ask for it. */
export function hearReply(state: SessionState, sessionId: string, reply: string): void {
  const end = reply.slice(-PROMPT_END);
  const question = hidesText(end) ? "" : closingQuestion(unmask(end).text);
  hearQuestion(state, question);
  const sources = new Sources(state, sessionId);
  const named = addressesIn(question).flatMap(({ keys }) => keys.map((key) => sources.digest(key)));
  if (named.length > 0) state.set(OFFERED_KEY, named);
  else if (state.get(OFFERED_KEY)) state.delete(OFFERED_KEY);
}
