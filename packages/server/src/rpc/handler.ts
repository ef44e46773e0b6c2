import type { Fields, RpcReply, WireDecision } from "@clawsentry/ahp/wire";
import type { AgentEvent, Asking } from "@clawsentry/engine";
import type { Caller } from "./judge.js";

/** Answers `ahp/sync_decision`, for the socket and for `/ahp`. It never rejects. */
export type MessageHandler = (message: Fields, caller: Caller) => Promise<RpcReply | undefined>;

export interface SyncHandler extends MessageHandler {
  /** The same verdict for a caller in this process, with no AHP around it. A failure is a refusal. */
  ask(event: AgentEvent, asking: Asking, deadlineMs: number, caller: Caller): Promise<WireDecision>;
}
