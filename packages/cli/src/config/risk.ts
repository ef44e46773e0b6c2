import { choice, decimal, flag, integer, list } from "../settings/index.js";

const BY_PRESET = { otherwise: "by preset" };
const ACTIONS = ["broadcast", "defer", "block"] as const;

const number = (description: string) => decimal(undefined, description, BY_PRESET);
const count = (description: string) => integer(undefined, description, { ...BY_PRESET, min: 1 });

export const riskSettings = {
  title: "Risk",
  settings: {
    CS_PRESET: choice(["low", "medium", "high", "strict"], undefined, "How readily scores raise a verdict.", {
      otherwise: "the policy's, else `medium`",
    }),
    CS_THRESHOLD_MEDIUM: number("The score from which a call's risk is medium."),
    CS_THRESHOLD_HIGH: number("The score from which it is high."),
    CS_THRESHOLD_CRITICAL: number("The score from which it is critical."),
    CS_COMPOSITE_WEIGHT_MAX_D123: number("The weight of the highest of tool, path and command risk."),
    CS_COMPOSITE_WEIGHT_D4: number("The weight of the session's history."),
    CS_COMPOSITE_WEIGHT_D5: number("The weight of the agent's trust level."),
    CS_D6_INJECTION_MULTIPLIER: number("How much signs of injection multiply the score."),
    CS_EXTERNAL_CONTENT_D6_BOOST: number("What outside content adds to the injection score."),
    CS_D4_MID_THRESHOLD: count("High-risk calls from which D4 is 1."),
    CS_D4_HIGH_THRESHOLD: count("High-risk calls from which D4 is 2."),
    CS_D4_FREQ_ENABLED: flag(undefined, "Let the pace of calls raise D4.", BY_PRESET),
    CS_D4_FREQ_BURST_COUNT: count("Calls of one tool that make a burst."),
    CS_D4_FREQ_BURST_WINDOW_S: number("Seconds over which a burst is counted."),
    CS_D4_FREQ_REPETITIVE_COUNT: count("Calls of one tool that count as repetition."),
    CS_D4_FREQ_REPETITIVE_WINDOW_S: number("Seconds over which repetition is counted."),
    CS_D4_FREQ_RATE_LIMIT_PER_MIN: count("Calls a minute, of any tool, that raise D4."),
    CS_POST_ACTION_MONITOR: number("The output score from which a finding is monitored."),
    CS_POST_ACTION_ESCALATE: number("The output score from which it is escalated."),
    CS_POST_ACTION_EMERGENCY: number("The output score from which it is an emergency."),
    CS_EXTERNAL_CONTENT_POST_ACTION_MULTIPLIER: number("Multiplies the score of output from outside."),
    CS_POST_ACTION_WHITELIST: list(undefined, "Regular expressions for paths whose content is not scanned."),
    CS_POST_ACTION_FINDING_ACTION: choice(ACTIONS, undefined, "What a finding in output does.", BY_PRESET),
    CS_TRAJECTORY_ALERT_ACTION: choice(
      ACTIONS,
      undefined,
      "What a harmful sequence of calls does.",
      BY_PRESET,
    ),
    CS_TRAJECTORY_MAX_EVENTS: count("Recent calls that each session remembers for sequences."),
    CS_TRAJECTORY_MAX_SESSIONS: integer(10_000, "Sessions whose state is kept in memory.", { min: 1 }),
  },
};
