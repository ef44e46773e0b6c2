import type { AnswerView } from "@clawsentry/supervisor/wire";

const ANSWERS: Record<
  NonNullable<AnswerView["resolved_decision"]>,
  [style: string, word: string, more: string]
> = {
  "allow-once": ["allow", "Allowed", " once"],
  "allow-session": ["allow", "Allowed", " for the session"],
  "allow-always": ["allow", "Allowed", " always, in this project"],
  modify: ["modify", "Edited", " and allowed"],
  deny: ["block", "Denied", ""],
};

/** What became of an approval: in a word with its style, and in full. Undefined while it is open. */
export function outcomeOf(answer: AnswerView): { style: string; word: string; words: string } | undefined {
  const { approval_state, resolved_decision, resolved_by, resolved_reason, withdrawn, heard } = answer;
  if (!resolved_decision) return undefined;
  if (approval_state === "timeout")
    return { style: "block", word: "Timed out", words: "Nobody answered in time, so it is denied." };
  if (withdrawn) return { style: "lapsed", word: "Withdrawn", words: `Withdrawn: ${resolved_reason}.` };
  const [style, word, more] = ANSWERS[resolved_decision];
  const retry = resolved_decision === "deny" ? " The agent is told if it retries." : " The agent must retry.";
  const said = resolved_reason ? `: “${resolved_reason}”` : "";
  return { style, word, words: `${word}${more} by ${resolved_by}${said}.${heard === false ? retry : ""}` };
}
