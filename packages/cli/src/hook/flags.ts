import type { SettingFlags } from "../config/read.js";

/** Each flag, its setting, and what it is for. */
export const HARNESS_FLAGS = [
  [
    "framework",
    "CS_FRAMEWORK",
    "the agent: a3s-code (default), claude-code, codex, gemini-cli, cursor, copilot-cli, kimi-cli",
  ],
  ["uds-path", "CS_UDS_PATH", "the gateway's socket"],
  ["gateway-url", "CS_GATEWAY_URL", "a gateway to ask over HTTPS instead, with CS_AUTH_TOKEN"],
  ["default-deadline-ms", "A3S_GATEWAY_DEFAULT_DEADLINE_MS", "how long the gateway has for a verdict (4500)"],
  ["max-rpc-retries", "A3S_GATEWAY_MAX_RPC_RETRIES", "retries of a failed request (1)"],
  ["retry-backoff-ms", "A3S_GATEWAY_RETRY_BACKOFF_MS", "the wait before a retry (50)"],
  [
    "default-session-id",
    "A3S_GATEWAY_DEFAULT_SESSION_ID",
    "the session of an event that names none (ahp-session)",
  ],
  ["default-agent-id", "A3S_GATEWAY_DEFAULT_AGENT_ID", "the agent of an event that names none (ahp-agent)"],
] as const;

export const HARNESS_SUMMARY =
  "Answers an agent on stdin and stdout: AHP for a3s-code, or one hook call for a coding agent.";

export function usage(): string {
  const rows = HARNESS_FLAGS.map(
    ([flag, setting, meaning]) => `  --${flag} VALUE, or ${setting}\n      ${meaning}\n`,
  );
  return `Usage: clawsentry-harness [options]

${HARNESS_SUMMARY}
The agent starts it; \`clawsentry init\` sets that up.

${rows.join("")}  --env-file FILE, or CLAWSENTRY_ENV_FILE\n      read settings from this file of KEY=VALUE lines\n`;
}

/**
 * A mistake is returned and not thrown, since the agent must still be answered in its own form.
 * Read by hand, because loading `util.parseArgs` is a tenth of what a hook adds to Node's start.
 */
export function readFlags(args: readonly string[]) {
  const flags: SettingFlags = {};
  const read = { flags, envFile: undefined as string | undefined, help: false, unwaited: false, problem: "" };
  const rest = [...args];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [name, ...attached] = word.split("=");
    const setting = HARNESS_FLAGS.find(([flag]) => name === `--${flag}`)?.[1];
    if (word === "--help" || word === "-h") read.help = true;
    else if (word === "--async") read.unwaited = true;
    else if (!setting && name !== "--env-file") read.problem ||= `${name} is no option`;
    else if (attached.length === 0 && (rest[0] ?? "--").startsWith("--"))
      read.problem ||= `${name} needs a value`;
    else {
      const value = attached.length > 0 ? attached.join("=") : rest.shift();
      if (setting) flags[setting] = value;
      else read.envFile = value;
    }
  }
  return read;
}
