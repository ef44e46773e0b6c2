import { clip } from "@clawsentry/common";
import { untilAborted } from "@clawsentry/common/queue";
import type { Message, ModelToolCall } from "@clawsentry/models";
import type { Session } from "../session/session.js";
import { type CallScope, guardedCall } from "../tools/guarded-call.js";
import type { Tool } from "../tools/tool.js";
import type { CallRecord } from "../types.js";
import type { Progress } from "./progress.js";

const MAX_AT_ONCE = 8;

/** Neighbouring calls that change nothing share a batch. Any other call has one to itself. */
function batchesOf(calls: readonly ModelToolCall[], tools: readonly Tool[]): ModelToolCall[][] {
  const batches: ModelToolCall[][] = [];
  let shared: ModelToolCall[] | undefined;
  for (const call of calls) {
    const parallel = tools.find((tool) => tool.name === call.name)?.parallel;
    if (parallel && shared && shared.length < MAX_AT_ONCE) {
      shared.push(call);
      continue;
    }
    batches.push([call]);
    shared = parallel ? batches.at(-1) : undefined;
  }
  return batches;
}

/** Runs one reply's calls and saves each result. A context switch skips the calls that are left. */
export async function runRound(
  calls: readonly ModelToolCall[],
  tools: readonly Tool[],
  scope: CallScope & { session: Session; maxToolResultChars: number },
  progress: Progress,
): Promise<CallRecord[]> {
  const { session, signal, onEvent } = scope;
  const records: CallRecord[] = [];
  for (const batch of batchesOf(calls, tools)) {
    signal.throwIfAborted();
    const running = batch.map(async (call) => {
      const record = await guardedCall(call, tools, scope);
      if (!signal.aborted) onEvent?.({ type: "tool_end", call: record });
      return { call, record };
    });
    for (const { call, record } of await untilAborted(Promise.all(running), signal)) {
      records.push(record);
      const { content, isError, binding = session.binding } = record.output;
      if (!isError) progress.add(call, binding);
      const text = clip(content, scope.maxToolResultChars) || "(no output)";
      const result: Message = { role: "tool", callId: call.id, name: call.name, content: text, isError };
      if (!binding || binding.context_epoch === session.binding?.context_epoch) {
        session.append({ messages: [result], binding });
        continue;
      }
      const request = session.messages.filter((message) => message.role === "user").slice(-1);
      const messages: Message[] = [...request, { role: "assistant", content: "", toolCalls: [call] }, result];
      const summary = progress.report(binding, calls.slice(records.length));
      session.append({ messages: [], binding, base: { cause: "switch", messages, summary } });
      onEvent?.({ type: "context_switch", binding });
      return records;
    }
  }
  return records;
}
