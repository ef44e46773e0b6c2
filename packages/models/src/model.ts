import { withClaudeCallIds } from "./call-ids.js";
import { knownProvider, type Protocol } from "./catalog.js";
import { describeFailure, ModelError, refusesTemperature } from "./errors.js";
import { toCall } from "./prompt.js";
import type { Connect, Connection } from "./protocols/connection.js";
import { isProvider } from "./protocols/dialects.js";
import { isOfficial, isReasoningModel } from "./protocols/openai-options.js";
import { readEitherForm } from "./protocols/reply-form.js";
import { collect, toReply } from "./reply.js";
import { withRetries } from "./retry.js";
import type { Model, ModelOptions, ModelReply, ModelRequest } from "./types.js";

const PROTOCOLS: Record<Protocol, () => Promise<{ connect: Connect }>> = {
  compatible: () => import("./protocols/compatible.js"),
  openai: () => import("./protocols/openai.js"),
  anthropic: () => import("./protocols/anthropic.js"),
  azure: () => import("./protocols/azure.js"),
  bedrock: () => import("./protocols/bedrock.js"),
  codex: () => import("./protocols/codex.js"),
};

/** Shorter values are placeholders for local servers, and would match ordinary words. */
const SHORTEST_SECRET = 8;

function addressOf({ provider, apiBase, apiKey }: ModelOptions): string | undefined {
  const known = knownProvider(provider);
  const address = (apiBase?.trim() || known.apiBase)?.replace(/\/+$/, "");
  if (!address) {
    if (known.protocol === "bedrock") return undefined;
    throw new ModelError("config", `Provider "${provider}" needs an apiBase.`);
  }
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new ModelError("config", `The apiBase of provider "${provider}" must be an http or https URL.`);
  }
  if (!apiKey && address === known.apiBase && !known.local && known.protocol !== "codex") {
    throw new ModelError("config", `Provider "${provider}" needs an apiKey.`);
  }
  return address;
}

/** Servers that imitate OpenAI leave out fields that OpenAI's own client demands. */
function protocolOf(options: ModelOptions): Protocol {
  const { protocol } = knownProvider(options.provider);
  const imitated =
    !isOfficial(options) && options.apiType !== "responses" && !isReasoningModel(options.model);
  return protocol === "openai" && imitated ? "compatible" : protocol;
}

/** One model at one provider. The provider's code loads with the first request. */
export function createModel(given: ModelOptions): Model {
  const options = { ...given, apiBase: addressOf(given), apiKey: given.apiKey?.trim() };
  const { provider, model, maxTokens = 8192, contextWindowTokens = 200_000, timeoutMs = 300_000 } = options;
  const who = `Model ${model} at ${provider}`;
  const secrets = [
    options.apiKey,
    options.secretAccessKey,
    ...Object.values(options.extraHeaders ?? {}),
  ].filter((secret): secret is string => (secret?.length ?? 0) >= SHORTEST_SECRET);
  let connecting: Promise<Connection> | undefined;
  let takesTemperature = true;

  async function attempt(request: ModelRequest): Promise<ModelReply> {
    connecting ??= PROTOCOLS[protocolOf(options)]().then(({ connect }) => connect(options));
    const connection = await connecting;
    const { signal, onText } = request;
    signal?.throwIfAborted();
    const temperature = takesTemperature ? (request.temperature ?? options.temperature) : undefined;
    const stop = new AbortController();
    const abort = () => stop.abort();
    const silence = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      const plain = {
        ...toCall(
          /claude/i.test(model) ? { ...request, messages: withClaudeCallIds(request.messages) } : request,
        ),
        maxOutputTokens: request.maxTokens ?? maxTokens,
        temperature,
        abortSignal: stop.signal,
      };
      const call = connection.prepare?.(plain) ?? plain;
      const read = async (streamed: boolean) => {
        if (streamed) {
          const { stream } = await connection.model.doStream(call);
          return toReply(
            await collect(stream, { onPart: () => silence.refresh(), onText }),
            connection.replyKey,
          );
        }
        const whole = toReply(await connection.model.doGenerate(call), connection.replyKey);
        if (whole.message.content) onText?.(whole.message.content);
        return whole;
      };
      const reply = await readEitherForm(stop.signal, Boolean(onText || connection.streamsOnly), read);
      return { ...reply, provider, model };
    } catch (error) {
      signal?.throwIfAborted();
      if (stop.signal.aborted) throw new ModelError("timeout", `${who} was silent for ${timeoutMs} ms.`);
      abort();
      const failure = describeFailure(error, who, secrets, isProvider(options, "dashscope"));
      if (temperature === undefined || !refusesTemperature(failure)) throw failure;
      // A fallback inherits the temperature, and a deployment's name does not say whether it takes one.
      takesTemperature = false;
      return attempt(request);
    } finally {
      clearTimeout(silence);
      signal?.removeEventListener("abort", abort);
    }
  }

  const complete = withRetries(attempt, options.retryDelaysMs);
  return { provider, id: model, maxTokens, contextWindowTokens, complete };
}
