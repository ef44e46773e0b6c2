import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { ModelOptions } from "../types.js";
import { post } from "./post.js";

export interface Connection {
  model: LanguageModelV3;
  /** Adds what this protocol needs to each call. */
  prepare?(call: LanguageModelV3CallOptions): LanguageModelV3CallOptions;
  /** The part of a reply's metadata that is stored with it, to be sent back. */
  replyKey?: string;
  streamsOnly?: boolean;
}

export type Connect = (options: ModelOptions) => Connection;

/** The settings that every SDK provider takes. An empty key keeps it from looking in the environment. */
export function clientSettings({ apiKey = "", apiBase = "", extraHeaders, extraBody }: ModelOptions) {
  const withExtraBody: typeof fetch = (url, init) =>
    post(url, { ...init, body: JSON.stringify({ ...JSON.parse(String(init?.body)), ...extraBody }) });
  return { apiKey, baseURL: apiBase, headers: extraHeaders, fetch: extraBody ? withExtraBody : post };
}

const THINKING_BUDGETS: Record<string, number> = { minimal: 1024, low: 1024, medium: 4096, high: 8192 };
const BUDGETED_CLAUDE = /claude-(3|(opus|sonnet|haiku)-4(-[015])?(-\d{8}|-v\d|@|$))/;

/** Claude models up to 4.5 think within a budget of tokens, and later ones by an effort level. */
export function claudeThinking({ model, reasoningEffort: effort }: ModelOptions) {
  if (!effort || effort === "none") return undefined;
  if (BUDGETED_CLAUDE.test(model)) {
    return { thinking: { type: "enabled", budgetTokens: THINKING_BUDGETS[effort] ?? 16_384 } };
  }
  const level = effort === "minimal" ? "low" : effort;
  return { thinking: { type: "adaptive" }, effort: effort === "adaptive" ? undefined : level };
}
