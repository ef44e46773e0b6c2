import type { SessionState } from "../state.js";
import { hearPrompt, hearReply } from "./hearing.js";

/** Claude Code's tool that puts questions to its user. Its result is `{answers: {question: answer}}`. */
export const QUESTION_TOOL = "AskUserQuestion";

function answersIn(output: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(output).answers);
  } catch {
    return [];
  }
}

/** What the user picked or typed is their own word. */
export function hearAnswers(state: SessionState, sessionId: string, output: string): void {
  for (const [question, answer] of answersIn(output)) {
    hearReply(state, sessionId, question);
    hearPrompt(state, sessionId, String(answer).replace(/\s\(Recommended\)$/, ""), "user");
  }
}
