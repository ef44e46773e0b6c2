import { createAzure } from "@ai-sdk/azure";
import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { type Connect, clientSettings } from "./connection.js";
import { responsesOptions } from "./openai-options.js";

const FIRST_WITH_COMPLETION_TOKENS = "2024-09-01";

/** An item's id ties it to the reasoning before it, which comes back only when an effort is set. */
function withoutItemIds(message: LanguageModelV3Message): LanguageModelV3Message {
  if (message.role !== "assistant") return message;
  return { ...message, content: message.content.map(({ providerOptions: _ids, ...part }) => part) };
}

export const connect: Connect = (options) => {
  const { model, apiType = "auto", apiVersion, apiBase = "", reasoningEffort } = options;
  // The portal shows the resource's endpoint without the API's own path.
  const root = new URL(apiBase).pathname === "/" ? `${apiBase}/openai` : apiBase;
  const responses = apiType === "auto" ? !apiVersion : apiType === "responses";
  const useDeploymentBasedUrls = Boolean(apiVersion) && !responses;
  const client = createAzure({
    ...clientSettings(options),
    baseURL: !useDeploymentBasedUrls && root.endsWith("/openai") ? `${root}/v1` : root,
    apiVersion,
    useDeploymentBasedUrls,
  });
  // The SDK would guess from the name, which for a deployment is whatever its owner chose.
  const forceReasoning = Boolean(reasoningEffort);
  const prepare = (call: LanguageModelV3CallOptions): LanguageModelV3CallOptions => {
    if (responses) {
      const azure = { ...responsesOptions(options), forceReasoning };
      return {
        ...call,
        prompt: forceReasoning ? call.prompt : call.prompt.map(withoutItemIds),
        providerOptions: { azure },
      };
    }
    const openai = { reasoningEffort, forceReasoning };
    if (apiVersion && apiVersion < FIRST_WITH_COMPLETION_TOKENS)
      return { ...call, providerOptions: { openai } };
    // Every model takes this name for the limit, and those that reason take no other.
    const { maxOutputTokens: maxCompletionTokens, ...rest } = call;
    return { ...rest, providerOptions: { openai: { ...openai, maxCompletionTokens } } };
  };
  return { model: responses ? client.responses(model) : client.chat(model), prepare };
};
