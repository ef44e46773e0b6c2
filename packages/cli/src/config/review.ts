import { choice, decimal, flag, integer, secret, text, url } from "../settings/index.js";

const DAY_MS = 86_400_000;

export const reviewSettings = {
  title: "Model review",
  settings: {
    CS_LLM_PROVIDER: text(
      undefined,
      "Turns model review on: openai, anthropic, another preset such as ollama, or any name for an OpenAI-compatible server",
    ),
    CS_LLM_MODEL: text(undefined, "The reviewing model", {
      otherwise: "gpt-4o-mini at openai, claude-haiku-4-5-20251001 at anthropic",
    }),
    CS_LLM_BASE_URL: url(undefined, "The provider's API address", { otherwise: "the provider's own" }),
    CS_LLM_API_KEY: secret("The provider's key"),
    // Other programs own these two, so no value of theirs is an error here.
    OPENAI_API_KEY: text(undefined, "The key for provider openai, when CS_LLM_API_KEY is unset", {
      secret: true,
    }),
    ANTHROPIC_API_KEY: text(undefined, "The key for provider anthropic, when CS_LLM_API_KEY is unset", {
      secret: true,
    }),
    CS_LLM_TEMPERATURE: decimal(undefined, "The model's temperature", {
      max: 2,
      otherwise: "the model's own",
    }),
    CS_LLM_PROVIDER_TIMEOUT_MS: integer(3000, "How long the provider may stay silent", {
      min: 1,
      max: DAY_MS,
    }),
    CS_L2_ENABLED: flag(true, "Ask the model about calls that the rules find doubtful"),
    CS_L2_TIMEOUT_MS: integer(60_000, "The longest L2 review; the request's deadline also applies", {
      min: 1,
      max: DAY_MS,
      aliases: ["CS_L2_BUDGET_MS"],
    }),
    CS_L3_ENABLED: flag(false, "Let a review agent with read-only tools investigate suspicious calls"),
    CS_L3_TIMEOUT_MS: integer(300_000, "The longest L3 review; the request's deadline also applies", {
      min: 1,
      max: DAY_MS,
      aliases: ["CS_L3_BUDGET_MS"],
    }),
    CS_L3_MULTI_TURN: flag(true, "When false, L3 answers in one turn, with no tools"),
    CS_L3_TRIGGER_PROFILE: choice(
      ["default", "eager"],
      "default",
      "With eager, L3 reviews every doubtful or deferred call",
    ),
    CS_L3_ROUTING_MODE: choice(
      ["normal", "replace_l2"],
      "normal",
      "With replace_l2, L3 takes L2's calls too",
    ),
    AHP_SKILLS_DIR: text(undefined, "A folder of YAML review skills for L3"),
    CS_LLM_TOKEN_BUDGET_ENABLED: flag(true, "When false, CS_LLM_DAILY_TOKEN_BUDGET is ignored"),
    CS_LLM_DAILY_TOKEN_BUDGET: integer(
      0,
      "Tokens for each UTC day, after which no model is asked; 0 is no limit",
    ),
    CS_LLM_TOKEN_BUDGET_SCOPE: choice(
      ["total", "input", "output"],
      "total",
      "Which tokens the budget counts",
    ),
  },
};
