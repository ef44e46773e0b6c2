import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3Reasoning,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import { ThinkFilter, withOpeningTag } from "./think-tags.js";
import type { AssistantMessage, ModelReply, ProviderData } from "./types.js";

type Generated = Pick<
  LanguageModelV3GenerateResult,
  "content" | "finishReason" | "usage" | "providerMetadata"
>;

/** Gathers a stream into what a call without streaming returns. */
export async function collect(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  listen: { onPart(): void; onText?(delta: string): void },
): Promise<Generated> {
  const content: LanguageModelV3Content[] = [];
  const thoughts = new Map<string, LanguageModelV3Reasoning>();
  const shown = listen.onText && new ThinkFilter(listen.onText);
  let text = "";
  for await (const part of stream) {
    listen.onPart();
    if (part.type === "error") throw part.error;
    if (part.type === "tool-call") content.push(part);
    if (part.type === "text-delta" && part.delta) {
      text += part.delta;
      shown?.write(part.delta);
    }
    if (part.type === "reasoning-start" || part.type === "reasoning-delta" || part.type === "reasoning-end") {
      const thought = thoughts.get(part.id) ?? { type: "reasoning", text: "" };
      thoughts.set(part.id, thought);
      if (part.type === "reasoning-delta") thought.text += part.delta;
      thought.providerMetadata = part.providerMetadata ?? thought.providerMetadata;
    }
    // The SDK also reports a finish when the stream merely stops, but then with no reason.
    if (part.type === "finish" && (part.finishReason.raw || part.finishReason.unified !== "other")) {
      shown?.end();
      return { ...part, content: [...thoughts.values(), { type: "text", text }, ...content] };
    }
  }
  throw new Error("the stream ended before the reply was complete");
}

function moveThoughts(message: AssistantMessage): void {
  const filter = new ThinkFilter();
  filter.write(withOpeningTag(message.content));
  filter.end();
  message.content = filter.answer;
  const thoughts = filter.thoughts.filter((text) => text.trim()).map((text) => ({ text }));
  if (thoughts.length > 0) message.reasoning = [...(message.reasoning ?? []), ...thoughts];
}

export function toReply(
  { content, finishReason, usage, providerMetadata }: Generated,
  replyKey?: string,
): Omit<ModelReply, "provider" | "model"> {
  if (finishReason.unified === "error") throw new Error(`it stopped with ${finishReason.raw ?? "an error"}`);
  const message: AssistantMessage = { role: "assistant", content: "" };
  for (const part of content) {
    const providerData = part.providerMetadata && { providerData: part.providerMetadata };
    if (part.type === "text") message.content += part.text;
    if (part.type === "reasoning") {
      message.reasoning ??= [];
      message.reasoning.push({ text: part.text, ...providerData });
    }
    if (part.type === "tool-call") {
      message.toolCalls ??= [];
      message.toolCalls.push({
        id: part.toolCallId,
        name: part.toolName,
        arguments: part.input,
        ...providerData,
      });
    }
  }
  moveThoughts(message);
  const own = replyKey && providerMetadata?.[replyKey];
  if (own) message.providerData = { [replyKey]: own } as ProviderData;
  return {
    message,
    finishReason: finishReason.unified,
    usage: { inputTokens: usage.inputTokens.total ?? 0, outputTokens: usage.outputTokens.total ?? 0 },
  };
}
