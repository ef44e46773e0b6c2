import { unmask } from "../scan/hidden.js";
import type { SessionState } from "../state.js";
import { addressesIn } from "./addresses.js";
import { hidesText } from "./authorship.js";
import { closingQuestion, readPrompt } from "./prompt.js";
import { readResult } from "./result.js";
import { Sources } from "./sources.js";
import { hearQuestion, hearStranger, hearWishes } from "./wishes.js";

/** Who wrote a prompt. Only the user's has authority. */
export type Author = "user" | "agent" | "guest";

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
    if (hearWishes(state, readPrompt(text))) sources.addGivenDigests((state.get(OFFERED_KEY) as string[]) ?? []);
    sources.addGiven(text);
  } else {
    // What a guest starts must not ride on what the owner asked for before.
    hearStranger(state, author === "guest" ? undefined : readPrompt(text), author === "guest");
    if (author === "guest") sources.add("a guest's message", readResult(text, "message"));
    else if (hidden) sources.add("a prompt with hidden text", readResult(text, "message"));
  }
  if (state.get(OFFERED_KEY)) state.delete(OFFERED_KEY);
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
