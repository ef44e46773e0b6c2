import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Format, HOOK_TIMEOUT_S } from "./format.js";
import { jsonHooks } from "./json-hooks.js";
import { openclawManifests, openclawModule, opencodeModule } from "./plugin-files.js";
import { tomlHooks } from "./toml-hooks.js";

export type Environment = Record<string, string | undefined>;

/** Where one coding agent keeps its settings, and how our entry is written there. */
export interface Client {
  name: string;
  title: string;
  program: string;
  /** The user's folder of settings. */
  folder(home: string, environment: Environment): string;
  userFile: string;
  projectFile?: string;
  /** Where an administrator puts hooks for every user of a Linux machine. */
  managedFile?: string;
  format: Format;
  /** Whether it can read a file that starts with a byte order mark. Codex silently ignores one that does. */
  readsMark?: boolean;
  /** More files of ours, beside that one. */
  companions?: Record<string, Format>;
}

const CLAUDE_EVENTS = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "SessionStart", "SessionEnd"];

/** A session's end is never worth a wait. */
const timeoutOf = (event: string) => (event === "SessionEnd" ? 3 : HOOK_TIMEOUT_S);

const claudeEntry = (command: string, event: string, judgesCalls: boolean) => ({
  hooks: [
    { type: "command", command, timeout: timeoutOf(event), ...(judgesCalls && { onFailure: "block" }) },
  ],
});

export const CLIENTS: readonly Client[] = [
  {
    name: "claude-code",
    title: "Claude Code",
    program: "claude",
    readsMark: true,
    folder: (home, { CLAUDE_CONFIG_DIR }) => CLAUDE_CONFIG_DIR || join(home, ".claude"),
    userFile: "settings.json",
    // The entry holds this machine's paths, so it stays out of the file that a team shares.
    projectFile: ".claude/settings.local.json",
    managedFile: "/etc/claude-code/managed-settings.json",
    format: jsonHooks({
      client: "claude-code",
      events: [...CLAUDE_EVENTS, "PostToolUseFailure", "Stop"],
      entry: claudeEntry,
    }),
  },
  {
    name: "codex",
    title: "Codex",
    program: "codex",
    folder: (home, { CODEX_HOME }) => CODEX_HOME || join(home, ".codex"),
    userFile: "hooks.json",
    projectFile: ".codex/hooks.json",
    managedFile: "/etc/codex/hooks.json",
    format: jsonHooks({ client: "codex", events: [...CLAUDE_EVENTS, "Stop"], entry: claudeEntry }),
  },
  {
    name: "gemini-cli",
    title: "Gemini CLI",
    program: "gemini",
    folder: (home, { GEMINI_CLI_HOME }) => join(GEMINI_CLI_HOME || home, ".gemini"),
    userFile: "settings.json",
    projectFile: ".gemini/settings.json",
    format: jsonHooks({
      client: "gemini-cli",
      events: ["BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent", "SessionStart", "SessionEnd"],
      entry: (command, event) => ({
        hooks: [{ name: "clawsentry", type: "command", command, timeout: timeoutOf(event) * 1000 }],
      }),
      comments: true,
    }),
  },
  {
    name: "cursor",
    title: "Cursor",
    program: "cursor",
    folder: (home) => join(home, ".cursor"),
    userFile: "hooks.json",
    projectFile: ".cursor/hooks.json",
    format: jsonHooks({
      client: "cursor",
      events: [
        "preToolUse",
        "postToolUse",
        "beforeSubmitPrompt",
        "afterAgentResponse",
        "sessionStart",
        "sessionEnd",
      ],
      entry: (command, _event, judgesCalls) => ({
        command,
        timeout: HOOK_TIMEOUT_S,
        ...(judgesCalls && { failClosed: true }),
      }),
      required: { version: 1 },
    }),
  },
  {
    name: "copilot-cli",
    title: "Copilot CLI",
    program: "copilot",
    folder: (home, { COPILOT_HOME }) => COPILOT_HOME || join(home, ".copilot"),
    userFile: "hooks/clawsentry.json",
    projectFile: ".github/hooks/clawsentry.json",
    format: jsonHooks({
      client: "copilot-cli",
      events: ["preToolUse", "postToolUse", "userPromptSubmitted", "sessionStart", "sessionEnd"],
      entry: (bash) => ({ type: "command", bash, timeoutSec: HOOK_TIMEOUT_S }),
      required: { version: 1 },
    }),
  },
  {
    name: "kimi-cli",
    title: "Kimi CLI",
    program: "kimi",
    folder(home, { KIMI_CODE_HOME }) {
      const [current, older] = [join(home, ".kimi-code"), join(home, ".kimi")];
      return KIMI_CODE_HOME || (!existsSync(current) && existsSync(older) ? older : current);
    },
    userFile: "config.toml",
    format: tomlHooks("kimi-cli", [...CLAUDE_EVENTS, "PostToolUseFailure", "Stop"]),
  },
  {
    name: "opencode",
    title: "OpenCode",
    program: "opencode",
    folder: (home, { XDG_CONFIG_HOME }) => join(XDG_CONFIG_HOME || join(home, ".config"), "opencode"),
    userFile: "plugins/clawsentry.js",
    projectFile: ".opencode/plugins/clawsentry.js",
    format: opencodeModule,
  },
  {
    name: "openclaw",
    title: "OpenClaw",
    program: "openclaw",
    folder: (home, { OPENCLAW_STATE_DIR, OPENCLAW_HOME }) =>
      OPENCLAW_STATE_DIR || join(OPENCLAW_HOME || home, ".openclaw"),
    userFile: "clawsentry-plugin/index.js",
    format: openclawModule,
    companions: openclawManifests,
  },
];
