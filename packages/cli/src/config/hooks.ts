import { choice, flag, integer, text } from "../settings/index.js";

export const hookSettings = {
  title: "Hooks and the harness",
  settings: {
    A3S_GATEWAY_DEFAULT_DEADLINE_MS: integer(4500, "How long the gateway has for a verdict.", {
      min: 1,
      max: 120_000,
    }),
    A3S_GATEWAY_MAX_RPC_RETRIES: integer(1, "Retries of a failed request, within its deadline."),
    A3S_GATEWAY_RETRY_BACKOFF_MS: integer(50, "The wait before a retry."),
    A3S_GATEWAY_DEFAULT_SESSION_ID: text("ahp-session", "The session of an event that names none."),
    A3S_GATEWAY_DEFAULT_AGENT_ID: text("ahp-agent", "The agent of an event that names none."),
    CS_RESIDENT: flag(
      true,
      "Start a resident judge when no gateway runs. Without one, each hook opens the database itself, which is slower.",
    ),
    CS_FALLBACK: choice(
      ["block", "local"],
      "block",
      "`local` judges in process what is otherwise refused while the gateway is away: a3s-code's shell calls, and calls meant for a remote gateway.",
    ),
    CS_HARNESS_DIAG_LOG: text(
      undefined,
      "A file that gets a line for each verdict and problem of a hook or harness.",
    ),
  },
};
