export type { BridgeContext } from "./context.js";
export { type BridgeSettings, readBridgeFiles } from "./files.js";
export { BRIDGE_HOSTS, type BridgeFiles, type BridgeHost, contextFor, launchEntryFor } from "./hosts.js";
export { type BridgeOptions, serveBridge } from "./serve.js";
