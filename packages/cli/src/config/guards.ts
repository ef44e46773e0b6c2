import { choice, choices, decimal, flag, integer } from "../settings/index.js";

const ACTIONS = ["observe", "force_l2", "force_l3", "defer", "block"] as const;

export const antiBypassSettings = {
  title: "Anti-bypass",
  settings: {
    CS_ANTI_BYPASS_GUARD_ENABLED: flag(false, "Notice when an agent tries again what it was refused."),
    CS_ANTI_BYPASS_EXACT_REPEAT_ACTION: choice(ACTIONS, "block", "For the same tool and input."),
    CS_ANTI_BYPASS_NORMALIZED_DESTRUCTIVE_REPEAT_ACTION: choice(
      ACTIONS,
      "defer",
      "For the same effect in other words.",
    ),
    CS_ANTI_BYPASS_CROSS_TOOL_SIMILARITY_ACTION: choice(
      ACTIONS,
      "force_l3",
      "For the same effect or text through another tool. `block` means `force_l3`.",
    ),
    CS_ANTI_BYPASS_MEMORY_TTL_S: decimal(86_400, "Seconds that a refusal is remembered.", { min: 0.01 }),
    CS_ANTI_BYPASS_MEMORY_MAX_RECORDS_PER_SESSION: integer(256, "Refusals that a session remembers.", {
      min: 1,
      max: 10_000,
    }),
    CS_ANTI_BYPASS_MIN_PRIOR_RISK: choice(
      ["low", "medium", "high", "critical"],
      "high",
      "The least risk that is remembered.",
    ),
    CS_ANTI_BYPASS_PRIOR_VERDICTS: choices(
      ["allow", "defer", "block", "modify"],
      ["block", "defer"],
      "The verdicts that are remembered.",
    ),
    CS_ANTI_BYPASS_SIMILARITY_THRESHOLD: decimal(0.92, "The share of words that makes two texts alike.", {
      max: 1,
    }),
    CS_ANTI_BYPASS_RECORD_ALLOW_DECISIONS: flag(false, "Let `allow` be among the remembered verdicts."),
  },
};

export const enforcementSettings = {
  title: "Session enforcement",
  settings: {
    AHP_SESSION_ENFORCEMENT_ENABLED: flag(false, "Hold back a session that keeps making high-risk calls."),
    AHP_SESSION_ENFORCEMENT_THRESHOLD: integer(3, "High-risk calls after which enforcement begins.", {
      min: 1,
    }),
    AHP_SESSION_ENFORCEMENT_ACTION: choice(
      ["defer", "block", "l3_require"],
      "defer",
      "What every later call gets.",
    ),
    AHP_SESSION_ENFORCEMENT_COOLDOWN_SECONDS: decimal(
      600,
      "Seconds until it ends; with 0, only an operator ends it.",
    ),
  },
};
