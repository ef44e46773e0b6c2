import { join } from "node:path";

/** Where `.ci/setup/agents.sh` installs them. */
const INSTALLED = process.env.CLAWSENTRY_TEST_AGENTS ?? "/var/tmp/clawsentry-test-agents";
const installed = (path) => join(INSTALLED, "node_modules", path);
const NEWER_NODE = join(INSTALLED, "node/bin/node");

/** Every run has a network of its own, so the scripted model's port is always free. */
export const MODEL_PORT = 8399;
const MODEL = `http://127.0.0.1:${MODEL_PORT}`;

const shell = (name) => (command) => ({ name, input: { command } });
const describedShell = (command) => ({ name: "bash", input: { command, description: "Do it" } });

/**
 * How to run each agent headless against the scripted model. `permitted` are the arguments with which its own
 * permissions let a shell command run, and `unpermitted` those with which they do not.
 */
export const AGENTS = {
  "claude-code": {
    program: "claude",
    start: [installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`)],
    api: "anthropic",
    shell: shell("Bash"),
    env: {
      ANTHROPIC_BASE_URL: MODEL,
      ANTHROPIC_API_KEY: "dummy",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
    permitted: ["-p", "go", "--permission-mode", "manual", "--allowedTools", "Bash"],
    unpermitted: ["-p", "go", "--permission-mode", "manual"],
    files: {},
  },
  codex: {
    program: "codex",
    start: [installed("@openai/codex/bin/codex.js")],
    api: "responses",
    shell: (cmd) => ({ name: "exec_command", input: { cmd } }),
    env: { MOCK_KEY: "dummy" },
    permitted: ["exec", "--skip-git-repo-check", "-s", "workspace-write", "go"],
    unpermitted: ["exec", "--skip-git-repo-check", "-s", "read-only", "go"],
    files: {
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
[model_providers.mock]
name = "mock"
base_url = "${MODEL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
    },
  },
  "gemini-cli": {
    program: "gemini",
    start: [installed(".bin/gemini")],
    api: "gemini",
    shell: shell("run_shell_command"),
    env: {
      GOOGLE_GEMINI_BASE_URL: MODEL,
      GEMINI_API_KEY: "dummy",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
    permitted: ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", "go"],
    unpermitted: ["-m", "gemini-2.5-flash", "-p", "go"],
    files: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      },
    },
  },
  "copilot-cli": {
    program: "copilot",
    start: [installed(`@github/copilot-linux-${process.arch}/copilot`)],
    api: "completions",
    shell: describedShell,
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${MODEL}/v1`,
      COPILOT_MODEL: "mock",
      COPILOT_PKG_CACHE_HOME: join(INSTALLED, "copilot"),
    },
    permitted: ["-p", "go", "--allow-all-tools"],
    unpermitted: ["-p", "go"],
    files: {},
  },
  "kimi-cli": {
    program: "kimi",
    start: [NEWER_NODE, installed(".bin/kimi")],
    api: "completions",
    shell: shell("Bash"),
    env: { KIMI_DISABLE_TELEMETRY: "1", KIMI_CODE_NO_AUTO_UPDATE: "1" },
    permitted: ["-p", "go"],
    unpermitted: ["-p", "go"],
    files: {
      ".kimi-code/config.toml": `default_model = "mock"
[providers.mock]
type = "openai"
base_url = "${MODEL}/v1"
api_key = "dummy"
[models.mock]
provider = "mock"
model = "mock"
max_context_size = 200000
[[permission.rules]]
decision = "deny"
pattern = "Bash(touch unpermitted)"
`,
    },
  },
  opencode: {
    program: "opencode",
    plugin: true,
    start: [installed(`opencode-linux-${process.arch}/bin/opencode`)],
    api: "completions",
    shell: describedShell,
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      // It tries to install its plugin library at every start.
      npm_config_offline: "true",
    },
    permitted: ["run", "--auto", "go"],
    unpermitted: ["run", "go"],
    files: {
      ".config/opencode/opencode.json": {
        model: "mock/mock",
        permission: { bash: "ask" },
        experimental: { continue_loop_on_deny: true },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${MODEL}/v1`, apiKey: "dummy" },
            models: { mock: {} },
          },
        },
      },
    },
  },
  openclaw: {
    program: "openclaw",
    plugin: true,
    start: [NEWER_NODE, installed(".bin/openclaw")],
    api: "completions",
    shell: shell("exec"),
    env: {},
    permitted: ["agent", "--local", "--agent", "main", "-m", "go"],
    unpermitted: ["agent", "--local", "--agent", "careful", "-m", "go"],
    files: {
      ".openclaw/openclaw.json": {
        models: {
          providers: {
            mock: {
              baseUrl: `${MODEL}/v1`,
              apiKey: "dummy",
              api: "openai-completions",
              models: [{ id: "mock", name: "mock", contextWindow: 200000 }],
            },
          },
        },
        agents: {
          ownership: "explicit",
          defaults: { model: "mock/mock", skipBootstrap: true, systemAgent: { agentId: "main" } },
          entries: {
            main: { workspace: "~/project" },
            careful: { workspace: "~/project", tools: { exec: { security: "allowlist", ask: "off" } } },
          },
        },
      },
    },
  },
};
