import type { Fields } from "@clawsentry/ahp/wire";
import { attempt, isObject, parseJson } from "@clawsentry/common";
import type { Author } from "@clawsentry/engine";

/** The engine reads no further into an output or a prompt, so more would only slow the hook. */
const MAX_TEXT_LENGTH = 1024 * 1024;
const MAX_PROMPT_LENGTH = 128 * 1024;
/** Enough for the question that a reply ends on. */
export const CLOSING_LENGTH = 2000;
/** Claude Code's other sources of prompts are its schedules, its background tasks and other agents. */
const TYPED = new Set<unknown>([undefined, "user", "sdk"]);

/** The strings in a value, each a paragraph, so that JSON's escapes hide nothing from the scan. */
function textOf(value: unknown, limit: number): string {
  const strings = new Set<string>();
  let length = 0;
  const visit = (each: unknown) => {
    if (length >= limit) return;
    if (typeof each === "string" && !strings.has(each)) {
      strings.add(each);
      length += each.length;
    } else if (typeof each === "object" && each !== null) {
      for (const [key, inner] of Object.entries(each)) {
        if (key !== "type" && key !== "base64")
          visit(key === "structuredContent" ? JSON.stringify(inner) : inner);
      }
    }
  };
  visit(value);
  return [...strings].join("\n\n").slice(0, limit);
}

function wrapsText(response: unknown): boolean {
  if (Array.isArray(response))
    return response.every((block) => !isObject(block) || block.type === "text" || block.type === "image");
  return (
    !isObject(response) ||
    Array.isArray(response.content) ||
    "llmContent" in response ||
    "textResultForLlm" in response
  );
}

/** What a call gave back. A service's records stay JSON, since their keys tell a field from prose. */
export function outputOf(hook: Fields): string {
  const { tool_name: tool, tool_response: response } = hook;
  if (tool === "AskUserQuestion" && isObject(response)) return JSON.stringify({ answers: response.answers });
  const isRecords = typeof tool === "string" && /^mcp[_:]/i.test(tool) && !wrapsText(response);
  const results = [
    isRecords ? JSON.stringify(response) : response,
    hook.tool_output,
    hook.tool_result,
    hook.error,
  ];
  return textOf(results, MAX_TEXT_LENGTH);
}

const RESULT_FIELDS = ["tool_response", "tool_output", "tool_result", "toolResult"];

/** Without recursion, since the value may be nested to any depth. */
function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  for (const waiting = [value]; waiting.length > 0; ) {
    const each = waiting.pop();
    if (typeof each === "string") strings.push(each);
    else if (typeof each === "object" && each !== null)
      for (const inner of Object.values(each).reverse()) waiting.push(inner);
  }
  return strings;
}

/**
 * A hook's input with the call's result as plain text. A tool chooses the shape of its result, and must not keep
 * it from the scan by nesting it past the limits of a message.
 */
export function withPlainResult(input: string): string {
  const hook = parseJson(input);
  if (!isObject(hook)) return input;
  for (const field of RESULT_FIELDS)
    if (field in hook) hook[field] = textOf(stringsIn(hook[field]), MAX_TEXT_LENGTH);
  return attempt(() => JSON.stringify(hook)) ?? input;
}

export function promptOf({ prompt, source, agent_id: subagent }: Fields): { text: string; author: Author } {
  return {
    text: textOf(prompt, MAX_PROMPT_LENGTH),
    author: TYPED.has(source) && !subagent ? "user" : "agent",
  };
}

/** The end of the message that the agent's turn ended on. */
export function closingWordsOf(hook: Fields): string {
  const message = hook.last_assistant_message ?? hook.prompt_response ?? hook.text;
  return typeof message === "string" ? message.slice(-CLOSING_LENGTH) : "";
}
