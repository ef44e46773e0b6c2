import { hookSettings } from "../config/hooks.js";
import type { Config } from "../config/read.js";
import { expandPath } from "../paths.js";

/** Those of a listener, of a client, and tokens: none bears on a verdict. */
const NOT_FOR_JUDGING = /^(CS_(AUTH|OPERATOR)_TOKEN|CS_(ENABLED_)?FRAMEWORKS?|CS_GATEWAY_URL|SAGASMITH_.*)$/;
const PROVIDER_KEYS = /^(OPENAI|ANTHROPIC)_API_KEY$/;
const PATHS = /^(AHP_SKILLS_DIR|CS_CHANNELS_FILE|CS_TEAM_POLICY)$/;
/** What the whole process shares: where things are kept, and what programs that it starts need. */
const FOR_THE_PROCESS =
  /^(CS_STATE_DIR|CS_UDS_PATH|CS_TRAJECTORY_(DB_PATH|MAX_SESSIONS)|CS_DATABASE_URL|CS_RESIDENT_IDLE_S|AHP_TRAJECTORY_RETENTION_SECONDS|XDG_CONFIG_HOME)$/;
const INHERITED = /^(PATH|TMPDIR|LANG|LC_\w+|TZ|NODE_EXTRA_CA_CERTS|PG\w+|SYSTEMROOT)$/i;

/** The settings that an agent's calls are judged under, in a form that means the same in any folder. */
export function judgingVariables({ settings, origins, paths, environment }: Config): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const name of Object.keys(origins)) {
    if (NOT_FOR_JUDGING.test(name) || name in hookSettings.settings) continue;
    if (PROVIDER_KEYS.test(name) && !settings.CS_LLM_PROVIDER) continue;
    const value = String(settings[name as keyof typeof settings]);
    variables[name] = PATHS.test(name) ? expandPath(value, paths.home) : value;
  }
  return {
    ...variables,
    ...(environment.XDG_CONFIG_HOME && { XDG_CONFIG_HOME: environment.XDG_CONFIG_HOME }),
    CS_STATE_DIR: paths.stateDir,
    CS_UDS_PATH: paths.socket,
    CS_TRAJECTORY_DB_PATH: paths.database,
  };
}

/** The judge serves every agent, so it takes nothing else from the one that starts it. */
export function residentEnvironment(config: Config): Record<string, string | undefined> {
  return Object.fromEntries([
    ...Object.entries(config.environment).filter(([name]) => INHERITED.test(name)),
    ...Object.entries(judgingVariables(config)).filter(([name]) => FOR_THE_PROCESS.test(name)),
    ["HOME", config.paths.home],
  ]);
}
