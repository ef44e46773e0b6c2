import { antiBypass } from "@clawsentry/anti-bypass";
import type { Guard } from "@clawsentry/engine";
import { sessionEnforcement } from "@clawsentry/session-enforcement";
import type { Settings } from "../config/index.js";

export function guardsOf(settings: Settings): Guard[] {
  // It is there even when it counts nothing, since a preset may enforce on a finding in a tool's output.
  const enforcement = sessionEnforcement({
    threshold: settings.AHP_SESSION_ENFORCEMENT_ENABLED
      ? settings.AHP_SESSION_ENFORCEMENT_THRESHOLD
      : Number.POSITIVE_INFINITY,
    action: settings.AHP_SESSION_ENFORCEMENT_ACTION,
    cooldownSeconds: settings.AHP_SESSION_ENFORCEMENT_COOLDOWN_SECONDS,
  });
  if (!settings.CS_ANTI_BYPASS_GUARD_ENABLED) return [enforcement];
  return [
    enforcement,
    antiBypass({
      exactRepeatAction: settings.CS_ANTI_BYPASS_EXACT_REPEAT_ACTION,
      normalizedDestructiveRepeatAction: settings.CS_ANTI_BYPASS_NORMALIZED_DESTRUCTIVE_REPEAT_ACTION,
      crossToolSimilarityAction: settings.CS_ANTI_BYPASS_CROSS_TOOL_SIMILARITY_ACTION,
      memoryTtlSeconds: settings.CS_ANTI_BYPASS_MEMORY_TTL_S,
      memoryMaxRecordsPerSession: settings.CS_ANTI_BYPASS_MEMORY_MAX_RECORDS_PER_SESSION,
      minPriorRisk: settings.CS_ANTI_BYPASS_MIN_PRIOR_RISK,
      priorVerdicts: settings.CS_ANTI_BYPASS_PRIOR_VERDICTS,
      similarityThreshold: settings.CS_ANTI_BYPASS_SIMILARITY_THRESHOLD,
      recordAllowDecisions: settings.CS_ANTI_BYPASS_RECORD_ALLOW_DECISIONS,
    }),
  ];
}
