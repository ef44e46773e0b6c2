import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseLine } from "@clawsentry/agent";
import {
  ConfigError,
  configSchema,
  parseConfig,
  readConfig,
  resolveConfigPath,
  section,
} from "@clawsentry/agent/config";
import { channelsSchema, ownersOf } from "@clawsentry/channels/config";
import { isRegExp } from "@clawsentry/common";
import { sha256 } from "@clawsentry/common/crypto";
import { readText } from "@clawsentry/common/files";
import type { Environment } from "@clawsentry/mcp";
import * as v from "valibot";
import { isNanobotDefault } from "./nanobot/defaults.js";
import { realPath } from "./real-path.js";

export const DEFAULT_CONFIG = "~/.nanobot/config.json";
export const DEFAULT_WORKSPACE = "~/.nanobot/workspace";
export const BUILT_IN_SKILLS = fileURLToPath(new URL("../skills", import.meta.url));
export const MAX_EXEC_SECONDS = 86_400;

const text = v.optional(v.pipe(v.string(), v.trim()));
const texts = v.optional(v.array(v.pipe(v.string(), v.trim())), []);
const on = v.optional(v.boolean(), true);
const within = (min: number, max: number, fallback: number) =>
  v.optional(v.pipe(v.number(), v.minValue(min), v.maxValue(max)), fallback);
const whole = (min: number, max: number, fallback: number) =>
  v.optional(v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)), fallback);
const address = (port: number) => ({
  host: v.optional(v.pipe(v.string(), v.trim()), "127.0.0.1"),
  port: whole(0, 65_535, port),
});

const patterns = v.optional(
  v.array(v.pipe(v.string(), v.check(isRegExp, "expected a regular expression"))),
  [],
);

const schema = configSchema({
  root: {
    api: section({ ...address(8900), timeout: within(0.01, 86_400, 120), apiKey: text, owners: texts }),
    guests: section({ tools: texts, minJobSeconds: within(1, 31_536_000, 900) }),
    gateway: section({
      ...address(18_790),
      heartbeat: section({ enabled: on, intervalS: within(0.1, 31_536_000, 1800) }),
    }),
    transcription: section({
      enabled: on,
      provider: text,
      model: text,
      language: text,
      maxUploadMb: within(0.01, 100, 25),
    }),
    channels: channelsSchema,
  },
  defaults: {
    maxConcurrentSubagents: whole(1, 64, 1),
    idleCompactAfterMinutes: within(0, 525_600, 15),
    keepAttachmentsDays: within(0, 36_500, 30),
    dream: section({ enabled: on, intervalH: within(0.0001, 8760, 2) }),
  },
  tools: {
    restrictToWorkspace: v.optional(v.boolean(), false),
    file: section({ enable: on }),
    exec: section({
      enable: on,
      timeout: within(0, MAX_EXEC_SECONDS, 60),
      pathPrepend: text,
      pathAppend: text,
      allowedEnvKeys: texts,
      allowPatterns: patterns,
      denyPatterns: patterns,
      sandbox: text,
      sandboxRoBinds: texts,
      sandboxRwBinds: texts,
      restrictToWorkspace: v.optional(v.boolean()),
    }),
    web: section({
      enable: on,
      proxy: text,
      userAgent: text,
      search: section({
        provider: v.optional(v.pipe(v.string(), v.trim(), v.toLowerCase())),
        apiKey: text,
        baseUrl: v.optional(v.pipe(v.string(), v.trim(), v.url("expected an address such as https://host"))),
        maxResults: whole(1, 20, 5),
        timeout: within(1, 600, 30),
      }),
    }),
  },
});

export type LocalConfig = v.InferOutput<typeof schema>;

export interface Whereabouts {
  configFile: string;
  /** Beats the config's. */
  workspace?: string;
  home: string;
  /** The guard's state directory. */
  stateDir: string;
  /** Where the Local Kit keeps the domains' data. */
  kitHome?: string;
  env: Environment;
}

export interface Setup extends Omit<Whereabouts, "workspace"> {
  config: LocalConfig;
  /** The keys that were set and have no effect. */
  unsupported: string[];
  warnings: string[];
  workspace: string;
  /**
   * This workspace's folder in the state directory, which the guard keeps tools out of. It holds what a tool
   * must not read or forge: campaign-private sessions, media, jobs, goals and pairings.
   */
  privateDir: string;
}

const INCOMPLETE_CHANNEL = /^channels\.(\w+)\.\w+: is required$/;

/** Some channels need a key that NanoBot's do not, such as a token. Without it they are off, and the rest works. */
async function readLocalConfig(file: string, env: Environment) {
  try {
    return { ...(await readConfig(schema, file, env)), warnings: [] as string[] };
  } catch (error) {
    const problems = error instanceof ConfigError ? error.problems : [];
    const names = problems.map((problem) => INCOMPLETE_CHANNEL.exec(problem)?.[1]);
    if (names.length === 0 || names.includes(undefined)) throw error;
    const json = JSON.parse(readText(file) ?? "");
    for (const name of names) delete json.channels?.[`${name}`];
    const warnings = problems.map((problem) => `${problem}, so that channel is off.`);
    return { ...parseConfig(schema, json, env, file), warnings };
  }
}

/** Reads config.json, or throws a `ConfigError` that names each mistake by its path. */
export async function loadSetup(where: Whereabouts): Promise<Setup> {
  const { configFile, home, stateDir, env } = where;
  if (!existsSync(configFile)) {
    throw new ConfigError(configFile, ["there is no such file; `clawsentry agent onboard` creates one"]);
  }
  const { config, ...findings } = await readLocalConfig(configFile, env);
  const json = parseLine(readText(configFile) ?? "");
  findings.unsupported = findings.unsupported.filter((path) => !isNanobotDefault(json, path));
  // Its place in older configs.
  config.tools.restrictToWorkspace ||= config.tools.exec.restrictToWorkspace ?? false;
  if (config.tools.distribution !== "local") {
    throw new ConfigError(configFile, ['tools.distribution: "hosted" is for sagasmith-agent-worker']);
  }
  for (const [name, access] of Object.entries(config.channels)) {
    if (!access || ownersOf(access).length > 0) continue;
    findings.warnings.push(
      `Nobody on ${name} may use your files or a shell. Put your own id in channels.${name}.owners, or in operators to answer approvals too.`,
    );
  }
  const named = where.workspace ?? config.agents.defaults.workspace ?? DEFAULT_WORKSPACE;
  const workspace = realPath(resolveConfigPath(named, configFile, home));
  const id = sha256(workspace).slice(0, 16);
  return { ...where, ...findings, config, workspace, privateDir: join(stateDir, "agent", id) };
}
