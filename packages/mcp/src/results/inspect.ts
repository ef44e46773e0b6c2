import { isObject, parseJson } from "@clawsentry/common";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { findNested } from "../json.js";

/** Finds a value in a result's structured content, or else in a text block that holds JSON. */
export function findInResult<Value>(
  result: CallToolResult,
  key: string,
  accepts: (value: unknown) => value is Value,
): Value | undefined {
  let found = findNested(result.structuredContent, key, accepts);
  for (const block of result.content) {
    if (found !== undefined) break;
    if (block.type === "text" && block.text.includes(key))
      found = findNested(parseJson(block.text), key, accepts);
  }
  return found;
}

export const findBinding = (result: CallToolResult) => findInResult(result, "host_context_binding", isObject);
