import type { EngineOptions, Tuning } from "@clawsentry/engine";
import type { Settings } from "../config/index.js";
import type { Config } from "../config/read.js";
import { expandPath } from "../paths.js";
import { movedConfigDir, type PolicyUse, policySource } from "../policy/source.js";
import { teamPathsOf } from "../team/managed.js";
import { guardsOf } from "./guards.js";

function tuningOf(settings: Settings): Partial<Tuning> {
  const tuning: { [Key in keyof Tuning]: Tuning[Key] | undefined } = {
    thresholdMedium: settings.CS_THRESHOLD_MEDIUM,
    thresholdHigh: settings.CS_THRESHOLD_HIGH,
    thresholdCritical: settings.CS_THRESHOLD_CRITICAL,
    weightMaxD123: settings.CS_COMPOSITE_WEIGHT_MAX_D123,
    weightD4: settings.CS_COMPOSITE_WEIGHT_D4,
    weightD5: settings.CS_COMPOSITE_WEIGHT_D5,
    d6Multiplier: settings.CS_D6_INJECTION_MULTIPLIER,
    externalContentD6Boost: settings.CS_EXTERNAL_CONTENT_D6_BOOST,
    d4MidThreshold: settings.CS_D4_MID_THRESHOLD,
    d4HighThreshold: settings.CS_D4_HIGH_THRESHOLD,
    d4FrequencyEnabled: settings.CS_D4_FREQ_ENABLED,
    d4BurstCount: settings.CS_D4_FREQ_BURST_COUNT,
    d4BurstWindowSeconds: settings.CS_D4_FREQ_BURST_WINDOW_S,
    d4RepetitiveCount: settings.CS_D4_FREQ_REPETITIVE_COUNT,
    d4RepetitiveWindowSeconds: settings.CS_D4_FREQ_REPETITIVE_WINDOW_S,
    d4RatePerMinute: settings.CS_D4_FREQ_RATE_LIMIT_PER_MIN,
    postActionMonitor: settings.CS_POST_ACTION_MONITOR,
    postActionEscalate: settings.CS_POST_ACTION_ESCALATE,
    postActionEmergency: settings.CS_POST_ACTION_EMERGENCY,
    externalContentPostActionMultiplier: settings.CS_EXTERNAL_CONTENT_POST_ACTION_MULTIPLIER,
    postActionWhitelist: settings.CS_POST_ACTION_WHITELIST,
    postActionFindingAction: settings.CS_POST_ACTION_FINDING_ACTION,
    trajectoryAlertAction: settings.CS_TRAJECTORY_ALERT_ACTION,
    trajectoryMaxEvents: settings.CS_TRAJECTORY_MAX_EVENTS,
  };
  return Object.fromEntries(Object.entries(tuning).filter(([, value]) => value !== undefined));
}

/** The one place where settings become an engine's options. The caller adds `disk`, `state` and `checkpoints`. */
export async function engineOptions(config: Config, policyUse?: PolicyUse): Promise<EngineOptions> {
  const { settings, paths, envFile } = config;
  return {
    preset: settings.CS_PRESET,
    tuning: tuningOf(settings),
    policy: policySource(config, policyUse).policyFor,
    guards: guardsOf(settings),
    approvalTtlMs: settings.CS_DEFER_TIMEOUT_S * 1000,
    self: {
      paths: [
        ...new Set([paths.stateDir, teamPathsOf(paths).stateDir]),
        paths.database,
        paths.socket,
        ...movedConfigDir(config),
        ...(settings.CS_TEAM_POLICY ? [expandPath(settings.CS_TEAM_POLICY, paths.home)] : []),
        ...(envFile ? [envFile] : []),
        // Whoever can edit it can name themselves an operator.
        ...(settings.CS_CHANNELS_FILE ? [expandPath(settings.CS_CHANNELS_FILE, paths.home)] : []),
      ],
      port: settings.CS_HTTP_PORT,
    },
  };
}
