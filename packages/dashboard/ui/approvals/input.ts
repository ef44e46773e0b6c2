import { isObject } from "@clawsentry/common";
import type { ApprovalView } from "@clawsentry/supervisor/wire";

type Call = Pick<ApprovalView, "command" | "input">;

const REDACTED = "[REDACTED]";

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** All of the input that the command does not already show, such as the text that a file would get. */
export function otherFields({ command, input }: Call): [name: string, text: string][] {
  const entries = isObject(input) ? Object.entries(input) : [["input", input ?? command] as const];
  return entries.flatMap(([name, value]) => (value === command ? [] : [[name, asText(value)]]));
}

const isShell = ({ command, input }: Call) => isObject(input) && input.command === command;

/** A shell call is edited as its command, and any other as JSON. */
export function editable(call: Call): { label: string; text: string } {
  return isShell(call)
    ? { label: "Command to run instead", text: call.command }
    : { label: "Input to use instead, as JSON", text: JSON.stringify(call.input, null, 2) };
}

/** The `resolution_payload` for an edit. Throws with words for the operator. */
export function rewriteOf(call: Call, text: string): { command: string } | { tool_input: unknown } {
  if (text.includes(REDACTED)) {
    throw new Error(
      `${REDACTED} stands for a secret that is not kept. Replace it, or the call would run with it.`,
    );
  }
  if (isShell(call)) return { command: text };
  try {
    return { tool_input: JSON.parse(text) };
  } catch (error) {
    throw new Error(`That is not valid JSON: ${(error as Error).message}`);
  }
}
