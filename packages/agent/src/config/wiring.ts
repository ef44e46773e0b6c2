import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Environment } from "@clawsentry/mcp/config";
import { modelFromConfig, type RetryOptions } from "@clawsentry/models";
import type { FileAccess } from "../prompt/file-cache.js";
import { skillLoader } from "../prompt/skills.js";
import { workspacePrompt } from "../prompt/workspace-prompt.js";
import type { AgentOptions } from "../types.js";
import type { SharedConfig } from "./schema.js";

/** A path as a config file means it: `~` is the home folder, and a relative path starts at the file. */
export function resolveConfigPath(path: string, configFile: string, home = homedir()): string {
  return resolve(
    dirname(configFile),
    path.replace(/^~(?=$|[/\\])/, () => home),
  );
}

export interface ConfigContext
  extends RetryOptions,
    Pick<FileAccess, "readFile">,
    Pick<AgentOptions, "workspace" | "onWarning"> {
  configFile: string;
  env: Environment;
  /** Searched after the workspace's skills and `externalSkillsDirs`. */
  builtInSkills?: string;
  showPaths?: boolean;
}

/** The workspace's Skills, then those of `externalSkillsDirs`, then the built-in ones. */
export function skillsFrom({ agents: { defaults } }: SharedConfig, context: ConfigContext) {
  const { workspace, configFile, env, builtInSkills, onWarning, readFile } = context;
  const directories = [
    join(workspace, "skills"),
    ...defaults.externalSkillsDirs.map((path) => resolveConfigPath(path, configFile)),
    ...(builtInSkills ? [builtInSkills] : []),
  ];
  return skillLoader({ directories, disabled: defaults.disabledSkills, env, onWarning, readFile });
}

/** All of `createAgent`'s options that config.json decides. */
export function agentOptionsFrom(config: SharedConfig, context: ConfigContext): Omit<AgentOptions, "guard"> {
  const { workspace, configFile, showPaths, onWarning, readFile, retryDelaysMs, timeoutMs } = context;
  const { defaults } = config.agents;
  const { maxToolIterations, maxToolResultChars, maxMessages, consolidationRatio, timezone } = defaults;
  const locate = (path: string) => resolveConfigPath(path, configFile);
  const providers = Object.entries(config.providers).map(
    ([name, settings]) =>
      [name, { ...settings, authFile: settings.authFile && locate(settings.authFile) }] as const,
  );
  const skills = skillsFrom(config, context);
  return {
    workspace,
    onWarning,
    model: modelFromConfig(
      { providers: Object.fromEntries(providers), modelPresets: config.modelPresets, defaults },
      { retryDelaysMs, timeoutMs, codexHome: context.env.CODEX_HOME },
    ),
    systemPrompt: workspacePrompt({ workspace, skills, showPaths, timezone, onWarning, readFile }),
    limits: { maxToolIterations, maxToolResultChars, maxMessages, consolidationRatio },
  };
}
