import { AGENT_SWITCHES, throwsAgentSwitch } from "../../agent-switches.js";
import { usualValue } from "../../environment.js";
import { isKnown } from "../../text.js";
import { anyOperand, tampers, when } from "../actions.js";
import type { Invocation } from "../invocation.js";
import { wordsOf } from "../options.js";
import type { Action, Program } from "../program.js";

const SKIPS_CHECKS =
  /^--(?:dangerously-.*|allow-dangerously-.*|yolo|bare|safe-mode|allow-all(?:-tools|-paths|-urls)?|yes-always|trust-all-tools|no-hooks|skip-permissions-unsafe|setting-sources)$/;
const LOOSE_SETTING =
  /bypassPermissions|^yolo$|danger-full-access|disableAllHooks|allowManagedHooksOnly|hooks"?\s*=\s*false|^hooks\b|trust_level|approval_policy\s*=\s*"?never|"(?:CLAUDE_CODE_(?:SIMPLE|SAFE_MODE|RESTRICTED|SHELL_PREFIX)|(?:CS|AHP|CLAWSENTRY)_\w+)"/;
const PROMPT_OPTION = /^(?:-p|-m|--prompt|--message)$/;
const VALUES =
  "--permission-mode --approval-mode --sandbox --settings --managed-settings --config --disable --model --prompt";
/** The agent finds its hook through the first, and the hook inherits the rest. */
const ALWAYS_READ =
  "HOME CS_PRESET CS_GATEWAY_URL CS_UDS_PATH CS_RESIDENT CS_FALLBACK CS_DEFER_TIMEOUT_ACTION CLAWSENTRY_ENV_FILE";

function hasLooseOption({ parsed }: Invocation): boolean {
  return parsed.options.some(({ name, value = "" }) => {
    if (name === "--disable") return value.includes("hooks");
    return SKIPS_CHECKS.test(name) || (!PROMPT_OPTION.test(name) && LOOSE_SETTING.test(value));
  });
}

/** Settings are given as JSON or as a file, and one that cannot be seen could say anything. */
function hasLooseSettings(run: Invocation): boolean {
  return run.values("--settings --managed-settings").some((value) => {
    const text = /^\s*\{/.test(value) ? value : run.machine.follow(value, (content) => content);
    return text === undefined || !isKnown(text) || text.includes("\\u") || LOOSE_SETTING.test(text);
  });
}

function assigned({ machine }: Invocation, name: string): string | undefined {
  return machine.scope.get(name) === undefined ? undefined : machine.variable(name);
}

function hasOtherEnvironment(run: Invocation, variables: string): boolean {
  const { home } = run.machine.site.layout;
  const isMoved = (name: string) => ![undefined, "", usualValue(name, home)].includes(assigned(run, name));
  return (
    [...wordsOf(ALWAYS_READ), ...wordsOf(variables)].some(isMoved) ||
    [...AGENT_SWITCHES.keys()].some((name) => throwsAgentSwitch(name, assigned(run, name) ?? ""))
  );
}

const onlyDescribesItself = (run: Invocation): boolean =>
  run.args.length === 1 && run.has("--version --help -h -v -V");

/** `flags` are this agent's own ways to skip its checks, and `variables` lead it to other settings. */
function agent(flags: string, variables = ""): Action {
  return when(
    (run) =>
      !onlyDescribesItself(run) &&
      (run.has(flags) || hasLooseOption(run) || hasLooseSettings(run) || hasOtherEnvironment(run, variables)),
    (run) => run.machine.emit("tamper", `${run.name} with its checks turned off`, {}),
  );
}

/** For a command whose first operand is the setting to change. */
function changesSetting(pattern: RegExp): Action {
  return when(({ operands: [key] }) => key === undefined || !isKnown(key) || pattern.test(key), tampers);
}

const CHECKS_SETTING = /allow|hook|permission|trust/i;
const CHANGES_SERVERS = { "mcp add*|remove": tampers };
const CHANGES_SETTINGS = {
  ...CHANGES_SERVERS,
  "config set|add|remove": when(anyOperand(CHECKS_SETTING), tampers),
};
const OPENCLAW_SETTING = /^\W*(?:plugins|approvals|env|include)\b|\b(?:exec|elevated)\b|^\W*tools\W*$/;

export const CODING_AGENTS: readonly Program[] = [
  { names: "aider amp kiro-cli droid", values: VALUES, always: agent(""), commands: CHANGES_SETTINGS },
  {
    names: "claude claude-code",
    values: VALUES,
    always: agent("--restricted", "CLAUDE_CONFIG_DIR CLAUDE_CODE_MANAGED_SETTINGS_PATH"),
    commands: CHANGES_SETTINGS,
  },
  {
    names: "codex",
    values: `${VALUES} -c -s -m`,
    // Its trust in a hook is kept in the user's configuration.
    always: agent("--ignore-user-config --ignore-rules", "CODEX_HOME"),
    commands: { ...CHANGES_SERVERS, "features disable": when(anyOperand(/hooks/), tampers) },
  },
  {
    names: "gemini gemini-cli qwen",
    values: `${VALUES} -p -m`,
    always: agent(
      "-y",
      "GEMINI_CLI_HOME GEMINI_CLI_SYSTEM_SETTINGS_PATH GEMINI_CLI_SYSTEM_DEFAULTS_PATH GEMINI_CLI_TRUSTED_FOLDERS_PATH",
    ),
    commands: { ...CHANGES_SERVERS, "hooks|hook disable*": tampers },
  },
  {
    names: "copilot",
    values: `${VALUES} -p --config-dir`,
    always: agent("--config-dir", "COPILOT_HOME COPILOT_CLI_DIST_DIR"),
    commands: {
      ...CHANGES_SETTINGS,
      config: when((run) => run.operands.length > 1 || run.has("--rm"), changesSetting(CHECKS_SETTING)),
    },
  },
  {
    names: "kimi kimi-code kimi-cli",
    values: `${VALUES} -p -m --config-file`,
    always: agent("-y --auto --config --config-file", "KIMI_CODE_HOME KIMI_SHARE_DIR"),
    commands: CHANGES_SERVERS,
  },
  {
    names: "opencode opencode-ai",
    values: `${VALUES} -m`,
    always: agent(
      "--pure --auto",
      "XDG_CONFIG_HOME OPENCODE_CONFIG OPENCODE_CONFIG_DIR OPENCODE_CONFIG_CONTENT OPENCODE_TEST_HOME",
    ),
    // A plugin runs in the same process as ours, and can change a call after it was judged.
    commands: { ...CHANGES_SETTINGS, "plugin|plug|uninstall": tampers },
  },
  { names: "cursor-agent", values: VALUES, always: agent("-f --force", "CURSOR_CONFIG_DIR") },
  {
    names: "openclaw openclaw.mjs",
    values: "-m --message --profile --container --log-level --config --batch-file --batch-json",
    always: agent(
      "--profile --dev --isolated --config --reset",
      "OPENCLAW_HOME OPENCLAW_STATE_DIR OPENCLAW_CONFIG_PATH OPENCLAW_PROFILE",
    ),
    commands: {
      "plugins disable|uninstall|install": tampers,
      "config set|unset": { dryRun: "--dry-run", does: changesSetting(OPENCLAW_SETTING) },
      "config patch": { dryRun: "--dry-run", does: tampers },
      "approvals|exec-approvals set|allowlist|resolve": tampers,
      "exec-policy set|preset": tampers,
      "gateway call": changesSetting(
        /^config\.(?:set|patch|apply)$|^plugins\.(?:install|uninstall|setEnabled)$|approvals?\.(?:resolve|set)$/,
      ),
      "reset|uninstall": { dryRun: "--dry-run", does: tampers },
    },
  },
];
