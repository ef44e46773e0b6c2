import { spelling } from "@clawsentry/common/config";

export type Protocol = "compatible" | "openai" | "anthropic" | "azure" | "bedrock" | "codex";

export interface KnownProvider {
  protocol: Protocol;
  apiBase?: string;
  /** Words in a model's name that point to this provider. */
  keywords?: readonly string[];
  /** Runs on the user's machine and needs no key. */
  local?: boolean;
}

const compatible = (apiBase: string | undefined, rest?: Partial<KnownProvider>): KnownProvider => ({
  protocol: "compatible",
  apiBase,
  ...rest,
});

/** In the order that `auto` tries them. */
export const KNOWN_PROVIDERS: ReadonlyMap<string, KnownProvider> = new Map(
  Object.entries<KnownProvider>({
    custom: compatible(undefined, { local: true }),
    azure_openai: { protocol: "azure" },
    bedrock: { protocol: "bedrock", keywords: ["anthropic.claude", "amazon.nova", "meta.llama"] },
    openrouter: compatible("https://openrouter.ai/api/v1"),
    aihubmix: compatible("https://aihubmix.com/v1"),
    siliconflow: compatible("https://api.siliconflow.cn/v1"),
    volcengine: compatible("https://ark.cn-beijing.volces.com/api/v3", { keywords: ["doubao"] }),
    anthropic: { protocol: "anthropic", apiBase: "https://api.anthropic.com/v1", keywords: ["claude"] },
    openai: { protocol: "openai", apiBase: "https://api.openai.com/v1", keywords: ["gpt"] },
    openai_codex: { protocol: "codex", apiBase: "https://chatgpt.com/backend-api/codex" },
    deepseek: compatible("https://api.deepseek.com", { keywords: ["deepseek"] }),
    gemini: compatible("https://generativelanguage.googleapis.com/v1beta/openai", { keywords: ["gemini"] }),
    zhipu: compatible("https://open.bigmodel.cn/api/paas/v4", { keywords: ["glm"] }),
    dashscope: compatible("https://dashscope.aliyuncs.com/compatible-mode/v1", { keywords: ["qwen"] }),
    moonshot: compatible("https://api.moonshot.ai/v1", { keywords: ["kimi", "moonshot"] }),
    minimax: compatible("https://api.minimax.io/v1", { keywords: ["minimax"] }),
    mistral: compatible("https://api.mistral.ai/v1", { keywords: ["mistral", "codestral", "devstral"] }),
    groq: compatible("https://api.groq.com/openai/v1"),
    vllm: compatible(undefined, { local: true }),
    ollama: compatible("http://localhost:11434/v1", { local: true }),
    lm_studio: compatible("http://localhost:1234/v1", { local: true }),
  }),
);

const ALIASES = new Map([
  ["azure", "azure_openai"],
  ["codex", "openai_codex"],
]);

/** `azureOpenai`, `azure-openai` and `Azure_OpenAI` are one provider. */
export function providerName(name: string): string {
  const wanted = spelling(name);
  return (
    ALIASES.get(wanted) ?? [...KNOWN_PROVIDERS.keys()].find((known) => spelling(known) === wanted) ?? wanted
  );
}

/** A name that is not in the list is an OpenAI-compatible server. */
export function knownProvider(name: string): KnownProvider {
  return KNOWN_PROVIDERS.get(providerName(name)) ?? compatible(undefined, { local: true });
}
