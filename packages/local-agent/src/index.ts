export { managePairing, readCommand } from "./commands.js";
export { DEFAULT_CONFIG, type LocalConfig, loadSetup, type Setup, type Whereabouts } from "./config.js";
export { type Handled, type LocalAgent, openLocalAgent } from "./local-agent.js";
export { AGENT_ID, type LocalAgentOptions } from "./parts.js";
export type * from "./types.js";
