import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { scratch } from "../../test/harness.js";
import {
  agentOptionsFrom,
  ConfigError,
  configSchema,
  parseConfig,
  readConfig,
  resolveConfigPath,
  section,
  sharedConfigSchema,
} from "./index.js";

const parse = (json, env = {}) => parseConfig(sharedConfigSchema, json, env);

test("an empty config has the documented defaults", () => {
  expect(parse({}).config).toMatchObject({
    agents: { defaults: { maxTokens: 8192, maxToolIterations: 200, timezone: "UTC" } },
    tools: { distribution: "local", mcpServers: {} },
  });
});

test("takes snake_case, null and variables, and leaves names, headers and bodies as written", () => {
  const { config, unsupported } = parse(
    {
      agents: {
        defaults: { max_tokens: "${MAX}", model_preset: null, fallback_models: ["a_b", { max_tokens: 1 }] },
      },
      model_presets: { a_b: { model: "m" } },
      providers: {
        my_proxy: { api_key: "k-${KEY}", api_base: "", extra_body: { top_k: null }, extraHeaders: null },
      },
      tools: {
        mcp_servers: { my_dnd: { command: "x", tool_timeout: 5, env: { MY_VAR: "${KEY}" }, url: "" } },
      },
    },
    { MAX: "64", KEY: "$&" },
  );
  expect(unsupported).toEqual([]);
  expect(config.agents.defaults).toMatchObject({ maxTokens: 64, fallbackModels: ["a_b", { maxTokens: 1 }] });
  expect(config.providers).toEqual({ my_proxy: { apiKey: "k-$&", extraBody: { top_k: null } } });
  expect(config.tools.mcpServers.my_dnd).toMatchObject({
    type: "stdio",
    toolTimeout: 5,
    env: { MY_VAR: "$&" },
  });
});

test("a choice may be written in any case", () => {
  expect(parse({ tools: { distribution: " Hosted" } }).config.tools.distribution).toBe("hosted");
});

test("names each unsupported key that is set, and needs none of its variables", () => {
  const json = {
    channels: { telegram: { token: "${UNSET}" } },
    transcription: { model: null },
    agents: { defaults: { botIcon: "x" } },
    tools: { mcpServers: { a: { command: "x", colour: "red" } } },
  };
  expect(parse(json).unsupported).toEqual([
    "channels",
    "agents.defaults.botIcon",
    "tools.mcpServers.a.colour",
  ]);
});

test.each([
  [{ agents: { defaults: { maxTokens: "many" } } }, "agents.defaults.maxTokens: expected number"],
  [{ agents: { defaults: { maxTokens: 1, max_tokens: 2 } } }, "agents.defaults.maxTokens: given twice"],
  [{ agents: { defaults: { timezone: "Mars/Base" } } }, "agents.defaults.timezone: expected a time zone"],
  [{ agents: { defaults: { fallbackModels: [{ model: 1 }] } } }, "fallbackModels.0.model: expected string"],
  [{ modelPresets: { default: {} } }, 'modelPresets.default: the name "default" is reserved'],
  [{ providers: { openai: "sk-secret" } }, /providers.openai: expected object$/],
  [{ providers: { openai: { apiKey: "${KEY}" } } }, "providers.openai.apiKey: the variable KEY is not set"],
  [{ tools: { mcpServers: { a: {} } } }, "tools.mcpServers.a: a stdio server needs a command"],
  [{ tools: { mcpServers: [] } }, "tools.mcpServers: expected an object"],
  [[], "the file: expected an object"],
])("reports %j by its path", (json, message) => {
  expect(() => parse(json)).toThrow(message);
});

test("any JSON gives a config or a ConfigError", () => {
  const key = fc.constantFrom(
    "agents",
    "defaults",
    "tools",
    "mcpServers",
    "providers",
    "model",
    "__proto__",
    "url",
  );
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 4 }, fc.jsonValue({ maxDepth: 1 }), fc.dictionary(key, tie("tree"))),
  }));
  const outcome = (json) => {
    try {
      return typeof parse(json).config.agents.defaults.maxTokens === "number";
    } catch (error) {
      return error instanceof ConfigError;
    }
  };
  fc.assert(fc.property(tree, outcome), { seed: 1, numRuns: 300 });
});

test("a distribution adds its own keys", () => {
  const schema = configSchema({
    root: { api: section({ port: v.optional(v.number(), 8900) }) },
    defaults: { maxConcurrentSubagents: v.optional(v.number(), 1) },
    tools: {},
  });
  const json = { agents: { defaults: { max_concurrent_subagents: 3 } } };
  expect(parseConfig(schema, json, {})).toMatchObject({
    config: { api: { port: 8900 }, agents: { defaults: { maxConcurrentSubagents: 3, maxTokens: 8192 } } },
    unsupported: [],
  });
});

test("reads a file with a byte order mark, and explains one that it cannot read", async () => {
  const configFile = join(scratch(), "config.json");
  const read = () => readConfig(sharedConfigSchema, configFile, {});
  await expect(read()).rejects.toThrow("there is no such file");
  writeFileSync(configFile, '{\n"providers": {},\n}');
  await expect(read()).rejects.toThrow("line 3: it is not valid JSON");
  writeFileSync(configFile, '{"apiKey": sk-secret}');
  await expect(read()).rejects.not.toThrow("sk-secret");

  const json = { agents: { defaults: { model: "gpt-4o" } }, providers: { openai: { apiKey: "k" } } };
  writeFileSync(configFile, `\ufeff${JSON.stringify(json, null, 2).replaceAll("\n", "\r\n")}`);
  const { model } = agentOptionsFrom((await read()).config, { workspace: scratch(), configFile, env: {} });
  expect(model).toMatchObject({ provider: "openai", id: "gpt-4o" });
});

test("paths start at home or at the config file", () => {
  expect(resolveConfigPath("~/skills", "/etc/a/config.json", "/home/ann")).toBe("/home/ann/skills");
  expect(resolveConfigPath("../skills", "/etc/a/config.json")).toBe("/etc/skills");
});
