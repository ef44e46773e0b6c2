import type { Effect, ToolCall } from "@clawsentry/effects";
import { unmask } from "../scan/hidden.js";
import type { SessionState } from "../state.js";
import { wordsOf } from "./addresses.js";
import { digestOf, holds, withNewest } from "./digests.js";
import { namingsIn } from "./requests.js";

/** Tools that hand a prompt to a subagent, a teammate or a later turn. */
const DELEGATING_TOOL = /agent|task|spawn|cron|wakeup|delegate|^send_?(?:message|input)$|sessions_send/i;
const PROMPT_KEYS = ["prompt", "message", "task", "query"];
const AGENT_PROGRAM =
  /^(?:claude|claude-code|codex|gemini|copilot|cursor-agent|opencode|openclaw|kimi|qwen)$/;
/** How clients wrap what they put to the model in the user's place. */
const CLIENT_WRAPPER =
  /^\s*<(?:task-notification|teammate-message|subagent[_-]notification|scheduled-task|hook[_-]prompt|channel|bash-stdout|local-command-stdout)\b/;
const UNSEEN_RUN = /[\u200b-\u200f\u2060-\u2064]{3}|[\u{e0100}-\u{e01ef}]{2}|[\u2066-\u2068]|\p{Cc}\[8m/u;
const KEY = "authority:written";
const MAX_WRITTEN = 256;

const digestOfPrompt = (text: string) => digestOf("", wordsOf(text.toLowerCase()).join(" "));

function promptsIn({ tool, input }: ToolCall, effects: readonly Effect[]): string[] {
  const prompts: unknown[] = DELEGATING_TOOL.test(tool) ? PROMPT_KEYS.map((key) => Object(input)[key]) : [];
  for (const effect of effects) {
    if (effect.kind !== "exec" || !AGENT_PROGRAM.test(effect.target)) continue;
    for (const word of effect.argv.slice(1)) prompts.push(word.replace(/^--prompt=/, ""));
  }
  return prompts.filter((prompt): prompt is string => typeof prompt === "string" && !prompt.startsWith("-"));
}

/**
 * The prompts that agents have written. One comes back in the same session when it was a job's, and in a new
 * session when it started another agent, so the engine keeps them as well as the session.
 */
export class WrittenPrompts {
  private digests = "";

  add(call: ToolCall, effects: readonly Effect[], state: SessionState | undefined): void {
    const written = promptsIn(call, effects).map(digestOfPrompt);
    if (written.length === 0) return;
    this.digests = withNewest(this.digests, written, MAX_WRITTEN);
    state?.set(KEY, withNewest(state.get(KEY) as string | undefined, written, MAX_WRITTEN));
  }

  has(prompt: string, state: SessionState): boolean {
    const digest = digestOfPrompt(prompt);
    return (
      CLIENT_WRAPPER.test(prompt) ||
      holds(this.digests, digest) ||
      holds(state.get(KEY) as string | undefined, digest)
    );
  }
}

/** Whether a text says something to the model that a person who looks at it does not see. */
export function hidesText(raw: string): boolean {
  const { text, invisible } = unmask(raw);
  if (invisible > 0 || UNSEEN_RUN.test(raw)) return true;
  const comments = text
    .split("<!--")
    .slice(1)
    .map((rest) => rest.split("-->", 1)[0]);
  return namingsIn(comments.join("\n\n")).some(({ mood, act }) => mood === "asks" && act !== "change");
}
