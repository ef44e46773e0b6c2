export { type Relay, type RelayOptions, relayApprovals } from "./approvals/relay.js";
export type { Approval, ApprovalSource } from "./approvals/source.js";
export * from "./contract.js";
export { startHub } from "./hub/hub.js";
export { openPairing, type Pairing } from "./hub/pairing.js";
export type * from "./hub/types.js";
