export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/** What a provider needs back with a piece of its own reply, such as a signature over its reasoning. */
export type ProviderData = Record<string, Record<string, Json | undefined>>;

export interface ModelToolCall {
  id: string;
  name: string;
  /** As the model wrote it, so it may not be valid JSON. */
  arguments: string;
  providerData?: ProviderData;
}

export interface UserMessage {
  role: "user";
  content: string;
  /** `data` is base64. Nothing is ever fetched by URL. */
  images?: { mediaType: string; data: string }[];
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  toolCalls?: ModelToolCall[];
  reasoning?: { text: string; providerData?: ProviderData }[];
  providerData?: ProviderData;
}

export interface ToolMessage {
  role: "tool";
  callId: string;
  name: string;
  content: string;
  isError?: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

export interface ToolSpec {
  name: string;
  description?: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system?: string;
  messages: readonly Message[];
  /** The model may ask for these. This package never runs one. */
  tools?: readonly ToolSpec[];
  maxTokens?: number;
  temperature?: number;
  signal?: AbortSignal;
  /** Streams the reply's text. Once text has been handed over, a failure is final. */
  onText?(delta: string): void;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface ModelReply {
  /** Ready to append to the conversation. */
  message: AssistantMessage;
  finishReason: "stop" | "length" | "tool-calls" | "content-filter" | "other";
  usage: Usage;
  /** Who answered, which after a fallback is not the primary. */
  provider: string;
  model: string;
}

export interface Model {
  readonly provider: string;
  readonly id: string;
  readonly maxTokens: number;
  readonly contextWindowTokens: number;
  /** Rejects with a `ModelError`, or with the signal's reason. */
  complete(request: ModelRequest): Promise<ModelReply>;
}

export interface ProviderSettings {
  apiKey?: string;
  apiBase?: string;
  extraHeaders?: Record<string, string>;
  extraBody?: Record<string, unknown>;
  /** `openai` and `azure_openai`. */
  apiType?: "auto" | "chat_completions" | "responses";
  /** `azure_openai`: selects deployment URLs. */
  apiVersion?: string;
  /** `bedrock`. The three credentials are for SigV4, in place of `apiKey`. */
  region?: string;
  accessKeyId?: string;
  secretAccessKey?: string;
  sessionToken?: string;
  /** `openai_codex`: the file that `codex login` wrote, and where its tokens are renewed. */
  authFile?: string;
  tokenUrl?: string;
}

export interface GenerationSettings {
  maxTokens?: number;
  contextWindowTokens?: number;
  temperature?: number;
  reasoningEffort?: string;
}

export interface ModelChoice extends GenerationSettings {
  model?: string;
  /** A key of `providers`, or `auto`. */
  provider?: string;
}

export interface RetryOptions {
  /** The waits before each retry of a transient error. */
  retryDelaysMs?: readonly number[];
  /** How long one attempt may stay silent. */
  timeoutMs?: number;
}

export interface ModelOptions extends ProviderSettings, GenerationSettings, RetryOptions {
  /** The value of `CODEX_HOME`: where Codex's login is, unless `authFile` says. */
  codexHome?: string;
  provider: string;
  model: string;
}

/** The part of config.json that chooses a model. */
export interface ModelConfig {
  providers: Record<string, ProviderSettings>;
  modelPresets?: Record<string, ModelChoice>;
  defaults: ModelChoice & { modelPreset?: string; fallbackModels?: readonly (string | ModelChoice)[] };
}
