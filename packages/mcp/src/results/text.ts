import { parseJson } from "@clawsentry/common";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { attachmentOf } from "./media.js";

function describe(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[link to ${block.name}: ${block.uri}]`;
  if (block.type === "resource" && "text" in block.resource) return block.resource.text;
  return `[${attachmentOf(block)?.type} attachment]`;
}

const isJson = (block: ContentBlock) =>
  block.type === "text" && /^\s*[[{]/.test(block.text) && parseJson(block.text) !== undefined;

/** What the model reads of a result: its words and data, without `_meta` (receipts) or bytes. */
export function textForModel({ content, structuredContent }: CallToolResult): string {
  const parts = content.map(describe);
  // Most servers repeat their structured content as JSON text. The rest only summarise it.
  if (structuredContent !== undefined && !content.some(isJson)) parts.push(JSON.stringify(structuredContent));
  return parts.join("\n") || "(no output)";
}
