import type { Message, ModelToolCall } from "@clawsentry/models";

const UNKNOWN_OUTCOME = "Interrupted: this call may or may not have run. Check before you repeat it.";

/** The calls of the last reply that have no result, as a crash or a stop leaves them. */
export function unansweredCalls(messages: readonly Message[]): ModelToolCall[] {
  const at = messages.findLastIndex((message) => message.role !== "tool");
  const reply = messages[at];
  const answered = new Set(messages.slice(at + 1).map((result) => result.role === "tool" && result.callId));
  return (reply?.role === "assistant" && reply.toolCalls?.filter(({ id }) => !answered.has(id))) || [];
}

/**
 * Providers refuse a call without a result, a result without a call, and a history that does not start with
 * the user. A cancelled turn, a crash or a damaged line leaves those, so they are mended on the way out.
 */
export function mendHistory(messages: readonly Message[]): Message[] {
  const mended: Message[] = [];
  let awaited: readonly ModelToolCall[] = [];
  const settle = () => {
    for (const { id, name } of awaited) {
      mended.push({ role: "tool", callId: id, name, content: UNKNOWN_OUTCOME, isError: true });
    }
    awaited = [];
  };

  for (const message of messages) {
    if (mended.length === 0 && message.role !== "user") continue;
    if (message.role === "tool") {
      if (awaited.some((call) => call.id === message.callId)) mended.push(message);
      awaited = awaited.filter((call) => call.id !== message.callId);
      continue;
    }
    settle();
    if (message.role === "assistant") awaited = message.toolCalls ?? [];
    else if (mended.length > 0 && mended.at(-1)?.role !== "assistant") {
      mended.push({ role: "assistant", content: "(This turn was interrupted.)" });
    }
    mended.push(message);
  }
  settle();
  return mended;
}
