import { randomBytes } from "node:crypto";
import type { TurnResult } from "@clawsentry/agent";
import {
  MAX_LIST_ITEMS,
  MAX_RECEIPT_BYTES,
  MAX_RECEIPTS_BYTES,
  type TurnResponse,
} from "@clawsentry/hosted-contract";
import { unknownOutcome } from "@clawsentry/mcp";
import { type CallEntry, isUnsettled, isWrite, LOST_IN_FLIGHT } from "./call-entry.js";

export type Head = Pick<TurnResponse, "id" | "created" | "model">;

/** All of a response that the turn's calls do not hold. */
export type TurnEnd = Head & Pick<TurnResult, "content" | "usage" | "stopReason">;

const FINISH_REASONS = {
  stop: "stop",
  length: "length",
  "content-filter": "content_filter",
  "max-iterations": "length",
} as const;

export function newHead(model: string): Head {
  return { id: `chatcmpl-${randomBytes(6).toString("hex")}`, created: Math.floor(Date.now() / 1000), model };
}

/** Those that `fit`, in their order. Writes are offered the room first. */
function select(calls: readonly CallEntry[], fits: (call: CallEntry, kept: number) => boolean): CallEntry[] {
  const kept = new Set<CallEntry>();
  for (const call of calls.toSorted((a, b) => Number(isWrite(b)) - Number(isWrite(a)))) {
    if (fits(call, kept.size)) kept.add(call);
  }
  return calls.filter((call) => kept.has(call));
}

function withinReceiptLimits(calls: readonly CallEntry[]): CallEntry[] {
  let total = 0;
  return select(calls, ({ outcome }, kept) => {
    const bytes = Buffer.byteLength(JSON.stringify(outcome?.receipt));
    if (kept === MAX_LIST_ITEMS || bytes > MAX_RECEIPT_BYTES || total + bytes > MAX_RECEIPTS_BYTES)
      return false;
    total += bytes;
    return true;
  });
}

function resultOf(call: CallEntry): Record<string, unknown> | undefined {
  if (!isUnsettled(call)) return call.outcome?.result;
  const { text } = call.outcome ?? unknownOutcome(LOST_IN_FLIGHT);
  return { isError: true, content: [{ type: "text", text }], _meta: { clawsentry_outcome: "unknown" } };
}

export function responseOf(
  { content, usage, stopReason, ...head }: TurnEnd,
  { calls, structuredOutput }: { calls: CallEntry[]; structuredOutput?: Record<string, unknown> },
): TurnResponse {
  const receipted = calls.filter(({ outcome }) => outcome?.receipt);
  const answered = calls.filter(resultOf);
  const media = calls.flatMap(({ outcome }) => outcome?.media ?? []);
  const lists = {
    tool_receipts: withinReceiptLimits(receipted).flatMap(({ outcome }) => outcome?.receipt ?? []),
    mcp_results: select(answered, (call, kept) => isWrite(call) || kept < MAX_LIST_ITEMS).map((call) => ({
      tool: call.tool,
      result: resultOf(call) ?? {},
    })),
    host_media: media.slice(0, MAX_LIST_ITEMS),
  };
  const omitted = {
    tool_receipts: receipted.length - lists.tool_receipts.length,
    mcp_results: answered.length - lists.mcp_results.length,
    host_media: media.length - lists.host_media.length,
  };
  return {
    ...head,
    object: "chat.completion",
    choices: [
      { index: 0, message: { role: "assistant", content }, finish_reason: FINISH_REASONS[stopReason] },
    ],
    usage: {
      prompt_tokens: usage.inputTokens,
      completion_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
    structured_output: structuredOutput ?? null,
    ...lists,
    ...(Object.values(omitted).some(Boolean) && { omitted }),
  };
}
