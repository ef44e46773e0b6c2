import { knownProvider, providerName } from "./catalog.js";
import { describeFailure, ModelError } from "./errors.js";
import type { ProviderSettings } from "./types.js";

/** Any other provider is asked for OpenAI's. */
const MODELS = new Map([
  ["groq", "whisper-large-v3"],
  ["openai", "whisper-1"],
  ["mistral", "voxtral-mini-latest"],
  ["siliconflow", "FunAudioLLM/SenseVoiceSmall"],
]);

export interface TranscriptionOptions {
  providers: Record<string, ProviderSettings>;
  /** The provider of the chat's model. */
  usual: string;
  provider?: string;
  model?: string;
  language?: string;
  signal: AbortSignal;
}

/** The one that is named; else one that is known to transcribe, the chat's own first; else the chat's own. */
function chooseProvider({ providers, provider, usual }: TranscriptionOptions) {
  const settingsOf = (name: string) =>
    Object.entries(providers).find(([key]) => providerName(key) === name)?.[1];
  const able = [providerName(usual), "groq", "openai"].find(
    (name) => MODELS.has(name) && settingsOf(name)?.apiKey,
  );
  const name = providerName(provider || able || usual);
  const known = knownProvider(name);
  const { apiBase, apiKey = "", extraHeaders } = settingsOf(name) ?? {};
  const baseURL = apiBase || known.apiBase;
  if (!baseURL || !["openai", "compatible"].includes(known.protocol) || !(apiKey || apiBase || known.local)) {
    throw new ModelError(
      "config",
      `Provider "${name}" is not set up to transcribe. Set transcription.provider.`,
    );
  }
  return { name, settings: { baseURL, apiKey, headers: extraHeaders } };
}

/** Speech as text, through OpenAI's `/audio/transcriptions` or an imitation of it. */
export async function transcribe(
  audio: Uint8Array,
  mediaType: string,
  options: TranscriptionOptions,
): Promise<string> {
  const { name, settings } = chooseProvider(options);
  const { language, signal } = options;
  const model = options.model || MODELS.get(name) || "whisper-1";
  const { createOpenAI } = await import("@ai-sdk/openai");
  const client = createOpenAI({
    ...settings,
    fetch: (url, init) => fetch(url, { ...init, redirect: "error" }),
  });
  try {
    const providerOptions = language ? { openai: { language } } : undefined;
    const { text } = await client
      .transcription(model)
      .doGenerate({ audio, mediaType, providerOptions, abortSignal: signal });
    return text.trim();
  } catch (error) {
    signal.throwIfAborted();
    throw describeFailure(error, `Model ${model} at ${name}`, settings.apiKey ? [settings.apiKey] : []);
  }
}
