import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { objectOrEmpty, parseJson } from "@clawsentry/common";
import type { AssistantMessage, Message, ModelRequest } from "./types.js";

/** Providers refuse a history whose arguments are not an object, even if the model wrote them. */
const argumentsOf = (text: string) => objectOrEmpty(parseJson(text));

function assistantTurn({
  content,
  reasoning = [],
  toolCalls = [],
  providerData,
}: AssistantMessage): LanguageModelV3Message {
  return {
    role: "assistant",
    providerOptions: providerData,
    content: [
      ...reasoning.map(({ text, providerData }) => ({
        type: "reasoning" as const,
        text,
        providerOptions: providerData,
      })),
      // An empty message is refused too.
      ...(content || toolCalls.length === 0
        ? [{ type: "text" as const, text: content || "(no reply)" }]
        : []),
      ...toolCalls.map((call) => ({
        type: "tool-call" as const,
        toolCallId: call.id,
        toolName: call.name,
        input: argumentsOf(call.arguments),
        providerOptions: call.providerData,
      })),
    ],
  };
}

function turnOf(message: Message): LanguageModelV3Message {
  if (message.role === "assistant") return assistantTurn(message);
  if (message.role === "user") {
    const images = (message.images ?? []).map((image) => ({ type: "file" as const, ...image }));
    return { role: "user", content: [{ type: "text", text: message.content }, ...images] };
  }
  const output = { type: message.isError ? "error-text" : "text", value: message.content } as const;
  return {
    role: "tool",
    content: [{ type: "tool-result", toolCallId: message.callId, toolName: message.name, output }],
  };
}

export function toCall({ system, messages, tools = [] }: ModelRequest): LanguageModelV3CallOptions {
  const prompt = messages.map(turnOf);
  if (system) prompt.unshift({ role: "system", content: system });
  if (tools.length === 0) return { prompt };
  return {
    prompt,
    tools: tools.map(({ name, description, parameters }) => ({
      type: "function",
      name,
      description,
      inputSchema: parameters,
    })),
  };
}
