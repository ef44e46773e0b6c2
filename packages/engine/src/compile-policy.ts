import { type AnalyzeOptions, describedProgram, type EffectKind } from "@clawsentry/effects";
import type { EngineOptions } from "./engine-types.js";
import type { Policy, Preset, Tuning } from "./policy.js";
import { PRESETS } from "./presets.js";
import type { Rule } from "./rule.js";
import { defaultRules } from "./rules/index.js";

/** A policy in the form that judging needs. */
export interface CompiledPolicy {
  source: Policy;
  preset: Preset;
  tuning: Tuning;
  /** Whether a high score stops a call that no rule objects to. */
  scoreDefers: boolean;
  rules: ReadonlyMap<EffectKind, readonly Rule[]>;
  analysis: AnalyzeOptions;
}

function given(tuning: Partial<Tuning> = {}): Partial<Tuning> {
  return Object.fromEntries(Object.entries(tuning).filter(([, value]) => value !== undefined));
}

function presetOf({ preset = "medium", managed }: Policy, option = preset): Preset {
  const names = Object.keys(PRESETS);
  return managed?.maySet("preset") === false && names.indexOf(option) < names.indexOf(preset)
    ? preset
    : option;
}

function watchedHosts({ watchedHosts, exceptions = [] }: Policy): string[] | undefined {
  const excepted = exceptions.flatMap(({ host }) => host ?? []);
  if (!watchedHosts && excepted.length === 0) return undefined;
  return [...(watchedHosts ?? []), ...excepted].map((host) => host.toLowerCase());
}

export function compilePolicy(source: Policy, options: EngineOptions): CompiledPolicy {
  const preset = presetOf(source, options.preset);
  if (!Object.hasOwn(PRESETS, preset)) {
    throw new TypeError(`Unknown preset "${preset}". Choose from ${Object.keys(PRESETS).join(", ")}.`);
  }
  const own = source.managed?.maySet("tuning") === false ? {} : options.tuning;
  const tuning = { ...PRESETS[preset], ...given(source.tuning), ...given(own) };
  const rules = new Map<EffectKind, Rule[]>();
  for (const rule of [...(source.rules ?? []), ...defaultRules]) {
    for (const kind of rule.effects) rules.set(kind, [...(rules.get(kind) ?? []), rule]);
  }
  return {
    source,
    preset,
    tuning,
    scoreDefers:
      preset === "high" || preset === "strict" || tuning.thresholdHigh < PRESETS[preset].thresholdHigh,
    rules,
    analysis: {
      disk: options.disk,
      memory: undefined,
      trustName: false,
      programs: source.programs?.map(describedProgram),
      environments: source.environments,
      hosts: watchedHosts(source),
      protectedPaths: source.protectedPaths,
      scratchPaths: source.scratchPaths,
      guardPaths: options.self?.paths?.map((path) => path.replaceAll("\\", "/")),
      guardPort: options.self?.port,
      guardPid: options.self?.pid,
    },
  };
}
