import { isObject } from "@clawsentry/common";
import { withoutMarks } from "../text.js";

export type Fields = Readonly<Record<string, unknown>>;

export const COMMAND_KEYS = ["command", "cmd", "script", "commandLine", "command_line"];
export const PATH_KEYS = [
  ...["file_path", "filePath", "path", "absolute_path", "notebook_path", "target_file", "filename", "file"],
  ...["target", "dir_path", "directory", "relative_path"],
];
const SUBJECT_KEYS = [
  ...COMMAND_KEYS,
  "sql",
  "url",
  ...PATH_KEYS,
  "query",
  "pattern",
  "code",
  "patch",
  "prompt",
];
const CONTENT_KEYS = [
  "content",
  "contents",
  "file_text",
  "new_string",
  "newString",
  "new_str",
  "new_text",
  "new_source",
  "text",
];

/** The first of `keys` that holds text. */
export function textOf(fields: Fields, keys: readonly string[]): string | undefined {
  for (const key of keys) {
    const value = fields[key];
    if (typeof value === "string") return withoutMarks(value);
  }
  return undefined;
}

/** Every text under `keys`, alone or in a list, so that one field cannot hide another. */
export function textsOf(fields: Fields, keys: readonly string[]): string[] {
  const texts = new Set<string>();
  for (const key of keys) {
    const value = fields[key];
    if (typeof value === "string") texts.add(withoutMarks(value));
    else if (Array.isArray(value))
      for (const item of value) if (typeof item === "string") texts.add(withoutMarks(item));
  }
  return [...texts];
}

/** The text that a call would put into a file. */
export function contentOf(input: unknown): string | undefined {
  return isObject(input) ? textOf(input, CONTENT_KEYS) : undefined;
}

/** The text that stands for a call: its command, or its main argument. */
export function subjectOf(input: unknown, depth = 0): string {
  if (typeof input === "string") return input;
  if (!isObject(input) || depth > 2) return "";
  const inner = input.invocations ?? input.tool_calls;
  if (Array.isArray(inner)) {
    return inner.map((call) => (isObject(call) ? subjectOf(argumentsOf(call), depth + 1) : "")).join("\n");
  }
  for (const key of SUBJECT_KEYS) {
    const value = input[key];
    if (typeof value === "string") return value;
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value.join(" ");
  }
  const simple = Object.entries(input).filter(([, value]) => typeof value !== "object");
  return simple
    .map(([key, value]) => `${key}=${String(value).slice(0, 200)}`)
    .slice(0, 20)
    .join(" ");
}

/** The input of one call inside a batch. */
export function argumentsOf(call: Fields): unknown {
  return call.args ?? call.arguments ?? call.input ?? call.parameters ?? call;
}
