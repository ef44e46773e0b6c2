import { providerName } from "../catalog.js";
import type { ModelOptions } from "../types.js";

interface WireCall {
  id: string;
  extra_content?: object;
}

/** A chat completions message, in the fields that providers disagree about. */
export interface WireMessage {
  role: string;
  reasoning_content?: string;
  reasoning_details?: object[];
  tool_calls?: WireCall[];
}

/** Google's stand-in for the signature of a call that Gemini did not make. */
const NO_SIGNATURE = "skip_thought_signature_validator";

/** By its name, or by its address when it was set up under another name. */
export const isProvider = ({ provider, apiBase = "" }: ModelOptions, name: string): boolean =>
  providerName(provider) === name || Boolean(URL.parse(apiBase)?.hostname.includes(name));

function withKnownFieldsOnly({ reasoning_content: _reasoning, ...message }: WireMessage): WireMessage {
  return {
    ...message,
    tool_calls: message.tool_calls?.map(({ extra_content: _signature, ...call }) => call),
  };
}

/** Gemini signs the first call of each reply, and refuses a history without that. */
function signedForGemini(message: WireMessage): WireMessage {
  const [first, ...rest] = message.tool_calls ?? [];
  if (!first || first.extra_content) return message;
  const extra_content = { google: { thought_signature: NO_SIGNATURE } };
  return { ...message, tool_calls: [{ ...first, extra_content }, ...rest] };
}

function signedForOpenRouter(message: WireMessage): WireMessage {
  const id = message.tool_calls?.[0]?.id;
  if (id === undefined || message.reasoning_details) return message;
  const detail = {
    type: "reasoning.encrypted",
    id,
    data: NO_SIGNATURE,
    format: "google-gemini-v1",
    index: 0,
  };
  return { ...message, reasoning_details: [detail] };
}

/** How this provider wants an earlier reply, whichever model wrote it. */
export function dialectOf(options: ModelOptions): ((message: WireMessage) => WireMessage) | undefined {
  const runs = (family: string) =>
    isProvider(options, family) || options.model.toLowerCase().includes(family);
  if (isProvider(options, "groq") || isProvider(options, "mistral")) return withKnownFieldsOnly;
  if (runs("gemini")) return isProvider(options, "openrouter") ? signedForOpenRouter : signedForGemini;
  if (runs("deepseek")) return (message) => ({ reasoning_content: "", ...message });
  return undefined;
}
