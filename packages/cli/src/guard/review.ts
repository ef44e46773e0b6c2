import { homedir } from "node:os";
import type { Model } from "@clawsentry/models";
import type { L3Options, ModelReview, ReviewOptions } from "@clawsentry/review";
import type { Supervisor } from "@clawsentry/supervisor";
import type { Settings } from "../config/index.js";
import { expandPath } from "../paths.js";
import { UsageError } from "../settings/index.js";
import { warn } from "../terminal/process.js";

const PROVIDER_DEFAULTS = new Map<string, { model: string; key: "OPENAI_API_KEY" | "ANTHROPIC_API_KEY" }>([
  ["openai", { model: "gpt-4o-mini", key: "OPENAI_API_KEY" }],
  ["anthropic", { model: "claude-haiku-4-5-20251001", key: "ANTHROPIC_API_KEY" }],
]);

/** Undefined, and nothing loaded, while no provider is set. */
export async function reviewingModel(settings: Settings): Promise<Model | undefined> {
  const provider = settings.CS_LLM_PROVIDER?.toLowerCase();
  if (!provider) {
    if (
      settings.CS_L3_ENABLED ||
      settings.CS_LLM_MODEL ||
      settings.CS_LLM_BASE_URL ||
      settings.CS_LLM_API_KEY
    ) {
      warn(
        "CS_LLM_PROVIDER is not set, so no model reviews calls and the other review settings have no effect",
      );
    }
    return undefined;
  }
  const defaults = PROVIDER_DEFAULTS.get(provider);
  const model = settings.CS_LLM_MODEL ?? defaults?.model;
  if (!model) throw new UsageError(`CS_LLM_MODEL must name a model, as provider ${provider} has no default.`);
  const { createModel } = await import("@clawsentry/models");
  try {
    const reviewer = createModel({
      provider,
      model,
      apiBase: settings.CS_LLM_BASE_URL,
      apiKey: settings.CS_LLM_API_KEY ?? (defaults && settings[defaults.key]),
      temperature: settings.CS_LLM_TEMPERATURE,
      timeoutMs: settings.CS_LLM_PROVIDER_TIMEOUT_MS,
      // An agent is waiting, and the lower tier's verdict is at hand.
      retryDelaysMs: [],
    });
    // This sends nothing. It loads the provider's code now, which would otherwise stall verdicts later.
    await reviewer.complete({ messages: [], signal: AbortSignal.abort() }).catch(() => {});
    return reviewer;
  } catch (error) {
    const { message } = error as Error;
    throw new UsageError(
      message.replace("an apiKey", "CS_LLM_API_KEY").replace("an apiBase", "CS_LLM_BASE_URL"),
    );
  }
}

/** A session's calls for L3, from the reports of a supervisor that is made later. */
export function recordedHistory(reports: () => Supervisor["reports"]): L3Options["history"] {
  return async (sessionId, limit) => {
    const { decisions } = await reports().decisions({ sessionId, limit, eventType: "pre_action" });
    return decisions.map(({ timestamp, tool_name, command, decision, reason }) => ({
      at: timestamp,
      tool: tool_name ?? "",
      command,
      verdict: decision,
      reason,
    }));
  };
}

type Ports = Pick<ReviewOptions, "state" | "self"> & Pick<L3Options, "history">;

export async function reviewFor(
  settings: Settings,
  model: Model,
  { history, ...ports }: Ports,
): Promise<ModelReview> {
  const { createReview, loadSkills } = await import("@clawsentry/review");
  const skillsIn = (folder: string) =>
    loadSkills(expandPath(folder, homedir())).catch((error: Error) => {
      throw new UsageError(`AHP_SKILLS_DIR: ${error.message}`);
    });
  const dailyTokens = settings.CS_LLM_TOKEN_BUDGET_ENABLED ? settings.CS_LLM_DAILY_TOKEN_BUDGET : 0;
  return createReview({
    ...ports,
    model,
    budget: dailyTokens > 0 ? { dailyTokens, scope: settings.CS_LLM_TOKEN_BUDGET_SCOPE } : undefined,
    l2: settings.CS_L2_ENABLED && { timeoutMs: settings.CS_L2_TIMEOUT_MS },
    l3: settings.CS_L3_ENABLED
      ? {
          history,
          timeoutMs: settings.CS_L3_TIMEOUT_MS,
          multiTurn: settings.CS_L3_MULTI_TURN,
          triggerProfile: settings.CS_L3_TRIGGER_PROFILE,
          routing: settings.CS_L3_ROUTING_MODE,
          skills: settings.AHP_SKILLS_DIR ? await skillsIn(settings.AHP_SKILLS_DIR) : [],
        }
      : undefined,
  });
}
