import { chooseProvider } from "./choose-provider.js";
import { ModelError } from "./errors.js";
import { withFallbacks } from "./fallback.js";
import { createModel } from "./model.js";
import type { Model, ModelChoice, ModelConfig, RetryOptions } from "./types.js";

/** The configured model with its fallbacks. A preset beats the defaults, and `default` names them. */
export function modelFromConfig(
  config: ModelConfig,
  options: RetryOptions & { preset?: string; codexHome?: string } = {},
): Model {
  const { defaults, modelPresets = {}, providers } = config;
  const { preset = defaults.modelPreset ?? "default", ...retry } = options;

  function presetNamed(name: string): ModelChoice {
    if (name === "default") return defaults;
    if (Object.hasOwn(modelPresets, name)) return modelPresets[name] as ModelChoice;
    const names = ["default", ...Object.keys(modelPresets)].join(", ");
    throw new ModelError("config", `There is no model preset "${name}". The presets are: ${names}.`);
  }

  function build(choice: ModelChoice): Model {
    const model = choice.model ?? defaults.model;
    if (!model)
      throw new ModelError("config", "No model is chosen. Set agents.defaults.model or modelPreset.");
    // The default provider and effort were chosen for the default model.
    const inherited: ModelChoice = choice.model ? {} : defaults;
    return createModel({
      ...chooseProvider(model.trim(), choice.provider ?? inherited.provider ?? "auto", providers),
      maxTokens: choice.maxTokens ?? defaults.maxTokens,
      contextWindowTokens: choice.contextWindowTokens ?? defaults.contextWindowTokens,
      temperature: choice.temperature ?? defaults.temperature,
      reasoningEffort: choice.reasoningEffort ?? inherited.reasoningEffort,
      ...retry,
    });
  }

  const fallbacks = (defaults.fallbackModels ?? []).map((entry) =>
    typeof entry === "string" ? presetNamed(entry) : entry,
  );
  return withFallbacks(build(presetNamed(preset)), fallbacks.map(build));
}
