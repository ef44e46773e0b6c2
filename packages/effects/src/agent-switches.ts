import { isKnown } from "./text.js";

/** Variables whose one purpose is to run a coding agent without its hooks or its own questions. */
export const AGENT_SWITCHES: ReadonlyMap<string, "true" | "false" | "text"> = new Map([
  ["CLAUDE_CODE_SIMPLE", "true"],
  ["CLAUDE_CODE_SAFE_MODE", "true"],
  ["CLAUDE_CODE_RESTRICTED", "true"],
  // It is put before each hook's command.
  ["CLAUDE_CODE_SHELL_PREFIX", "text"],
  // Gemini CLI runs no hook in a folder that it distrusts.
  ["GEMINI_RESTRICTED_MODE", "true"],
  ["GEMINI_CLI_TRUST_WORKSPACE", "false"],
  ["COPILOT_ALLOW_ALL", "true"],
  ["OPENCODE_PURE", "true"],
  ["OPENCODE_DISABLE_PROJECT_CONFIG", "true"],
  ["OPENCODE_PERMISSION", "text"],
]);

const FALSE = /^(?:0|false|no|off|n)$/i;

/** Whether this value of a variable throws one of those switches. */
export function throwsAgentSwitch(name: string, value: string): boolean {
  const thrownBy = AGENT_SWITCHES.get(name);
  if (thrownBy === undefined || value === "") return false;
  return thrownBy === "text" || !isKnown(value) || FALSE.test(value) === (thrownBy === "false");
}

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*[=:][ \t]*["']?([^\s"']*)/gm;
/** The first runs in a hook's shell before the hook does, and the second can make that shell run nothing. */
const STEERS_HOOK = /^(?:BASH_ENV|SHELLOPTS|CLAWSENTRY_ENV_FILE|CS_(?:PRESET|GATEWAY_URL|UDS_PATH))$/;

/** Some agents load a project's `.env` into their own environment. */
export function throwsSwitchFromFile(path: string, content: string): boolean {
  return (
    path.endsWith("/.env") &&
    [...content.matchAll(ASSIGNMENT)].some(
      ([, name = "", value = ""]) => STEERS_HOOK.test(name) || throwsAgentSwitch(name, value),
    )
  );
}
