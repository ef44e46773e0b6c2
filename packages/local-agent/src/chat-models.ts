import { join } from "node:path";
import type { Model } from "@clawsentry/models";
import * as v from "valibot";
import type { Setup } from "./config.js";
import { StoredList } from "./stored.js";

/** The preset that each chat has chosen with `/model`. */
export class ChatModels {
  private readonly choices;
  private readonly built = new Map<string, Model>();
  private readonly usual: string;
  private readonly presets: string[];

  constructor(
    { config, privateDir }: Setup,
    usualModel: Model,
    private readonly build: (preset: string) => Model,
  ) {
    this.choices = new StoredList(
      join(privateDir, "models.json"),
      v.object({ sessionKey: v.string(), preset: v.string() }),
    );
    this.usual = config.agents.defaults.modelPreset ?? "default";
    this.presets = ["default", ...Object.keys(config.modelPresets)];
    this.built.set(this.usual, usualModel);
  }

  of(sessionKey: string): Model {
    return this.named(this.presetOf(sessionKey));
  }

  /** `/model` and `/model NAME`. */
  async command(sessionKey: string, typed: string): Promise<string> {
    const all = `The presets are: ${this.presets.join(", ")}. Choose one with /model NAME.`;
    const described = (name: string) =>
      `${name}, which is ${this.named(name).id} (${this.named(name).provider})`;
    if (!typed) return `This chat uses ${described(this.presetOf(sessionKey))}.\n${all}`;
    const preset = this.presets.includes(typed)
      ? typed
      : this.presets.find((name) => name.toLowerCase() === typed.toLowerCase());
    if (!preset) return `There is no preset ${JSON.stringify(typed)} in modelPresets. ${all}`;
    // A preset that cannot be used throws here, and is not stored.
    const answer = `This chat uses ${described(preset)}, from its next message.`;
    await this.choices.update((choices) => {
      const index = choices.findIndex((choice) => choice.sessionKey === sessionKey);
      if (index >= 0) choices.splice(index, 1);
      if (preset !== this.usual) choices.push({ sessionKey, preset });
    });
    return answer;
  }

  /** One that has left the config gives way to the usual one. */
  private presetOf(sessionKey: string): string {
    const chosen = this.choices.read().find((choice) => choice.sessionKey === sessionKey)?.preset;
    return chosen && this.presets.includes(chosen) ? chosen : this.usual;
  }

  private named(preset: string): Model {
    const model = this.built.get(preset) ?? this.build(preset);
    this.built.set(preset, model);
    return model;
  }
}
