import { MCP_SERVER_KEYS, mcpServerSchema } from "@clawsentry/mcp/config";
import * as v from "valibot";
import { DEFAULT_LIMITS } from "../limits.js";

const text = v.optional(v.pipe(v.string(), v.trim()));
const texts = v.optional(v.array(v.pipe(v.string(), v.trim())), []);
const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const temperature = v.pipe(v.number(), v.minValue(0), v.maxValue(2));

function isTimeZone(timeZone: string): boolean {
  try {
    return timeZone === "UTC" || Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const provider = v.object({
  apiKey: text,
  apiBase: text,
  extraHeaders: v.optional(v.record(v.string(), v.string())),
  extraBody: v.optional(v.record(v.string(), v.unknown())),
  apiType: v.optional(v.picklist(["auto", "chat_completions", "responses"])),
  apiVersion: text,
  region: text,
  accessKeyId: text,
  secretAccessKey: text,
  sessionToken: text,
  authFile: text,
});

const modelChoice = v.object({
  model: text,
  provider: text,
  maxTokens: v.optional(count),
  contextWindowTokens: v.optional(count),
  temperature: v.optional(temperature),
  reasoningEffort: text,
});

const presetName = v.pipe(
  v.string(),
  v.notValue("default", 'the name "default" is reserved for agents.defaults'),
);

const sharedDefaults = {
  ...modelChoice.entries,
  workspace: text,
  modelPreset: text,
  maxTokens: v.optional(count, 8192),
  contextWindowTokens: v.optional(count, 200_000),
  fallbackModels: v.optional(v.array(v.union([v.string(), modelChoice])), []),
  maxToolIterations: v.optional(count, DEFAULT_LIMITS.maxToolIterations),
  maxToolResultChars: v.optional(count, DEFAULT_LIMITS.maxToolResultChars),
  maxMessages: v.optional(count, DEFAULT_LIMITS.maxMessages),
  consolidationRatio: v.optional(
    v.pipe(v.number(), v.minValue(0.1), v.maxValue(0.95)),
    DEFAULT_LIMITS.consolidationRatio,
  ),
  timezone: v.optional(
    v.pipe(v.string(), v.trim(), v.check(isTimeZone, "expected a time zone such as Europe/Paris")),
    "UTC",
  ),
  disabledSkills: texts,
  externalSkillsDirs: texts,
};

/** Its keys are spelt out here so that unknown ones can be named. */
const mcpServer = v.pipe(
  v.object(Object.fromEntries(MCP_SERVER_KEYS.map((key) => [key, v.optional(v.unknown())]))),
  v.transform((server): unknown => server),
  mcpServerSchema,
);

const sharedTools = {
  distribution: v.optional(v.picklist(["local", "hosted"]), "local"),
  mcpServers: v.optional(v.record(v.string(), mcpServer), {}),
  ssrfWhitelist: texts,
};

type Parsed<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

/** An object that may be left out, and then takes its keys' defaults. */
export function section<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Parsed<Entries>> {
  const object: v.GenericSchema<unknown, Parsed<Entries>> = v.object(entries);
  return v.optional(object, {}) as v.GenericSchema<unknown, Parsed<Entries>>;
}

const sharedRoot = {
  modelPresets: v.optional(v.record(presetName, modelChoice), {}),
  providers: v.optional(v.record(v.string(), provider), {}),
};

export type SharedConfig = Parsed<typeof sharedRoot> & {
  agents: { defaults: Parsed<typeof sharedDefaults> };
  tools: Parsed<typeof sharedTools>;
};

interface OwnKeys {
  root: v.ObjectEntries;
  defaults: v.ObjectEntries;
  tools: v.ObjectEntries;
}

export type ConfigWith<Own extends OwnKeys> = SharedConfig &
  Parsed<Own["root"]> & { agents: { defaults: Parsed<Own["defaults"]> }; tools: Parsed<Own["tools"]> };

/** The schema of config.json, with a distribution's own keys at the top, in `agents.defaults` and in `tools`. */
export function configSchema<Own extends OwnKeys>(own: Own): v.GenericSchema<unknown, ConfigWith<Own>> {
  const schema: v.GenericSchema = v.object({
    agents: section({ defaults: section({ ...sharedDefaults, ...own.defaults }) }),
    tools: section({ ...sharedTools, ...own.tools }),
    ...sharedRoot,
    ...own.root,
  });
  return schema as v.GenericSchema<unknown, ConfigWith<Own>>;
}

export const sharedConfigSchema: v.GenericSchema<unknown, SharedConfig> = configSchema({
  root: {},
  defaults: {},
  tools: {},
});
