export { ConfigError, type LoadedConfig, parseConfig, readConfig } from "./read.js";
export { type ConfigWith, configSchema, type SharedConfig, section, sharedConfigSchema } from "./schema.js";
export { agentOptionsFrom, type ConfigContext, resolveConfigPath, skillsFrom } from "./wiring.js";
