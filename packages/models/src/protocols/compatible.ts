import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type Connect, clientSettings } from "./connection.js";
import { dialectOf, type WireMessage } from "./dialects.js";
import { reasoningDetails } from "./reasoning-details.js";

export const connect: Connect = (options) => {
  const { provider, model, reasoningEffort } = options;
  // Signed reasoning is good only for the model that wrote it.
  const replyKey = `${provider}/${model}`;
  const dialect = dialectOf(options);
  const client = createOpenAICompatible({
    ...clientSettings(options),
    // The SDK sends Gemini's thought signatures back only from under this name.
    name: "google",
    includeUsage: true,
    metadataExtractor: reasoningDetails(replyKey),
    transformRequestBody:
      dialect &&
      ((body) => ({
        ...body,
        messages: body.messages.map((each: WireMessage) =>
          each.role === "assistant" ? dialect(each) : each,
        ),
      })),
  });
  return {
    model: client(model),
    replyKey,
    prepare: (call) => ({
      ...call,
      prompt: call.prompt.map((message) => {
        const own = message.providerOptions?.[replyKey];
        return own ? { ...message, providerOptions: { openaiCompatible: own } } : message;
      }),
      ...(reasoningEffort && { providerOptions: { openaiCompatible: { reasoningEffort } } }),
    }),
  };
};
