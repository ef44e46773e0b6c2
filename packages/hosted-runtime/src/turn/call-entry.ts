import type { McpOutcome } from "@clawsentry/mcp";

/** One call of a turn. A write is recorded before it is sent, and again with its outcome. */
export interface CallEntry {
  /** Its place among the turn's calls, which is its identity. */
  position: number;
  /** The hash of its tool and input. */
  call: string;
  tool: string;
  isRead?: boolean;
  /** What a write was sent with. */
  sent?: { input: unknown; idempotencyKey?: string };
  outcome?: McpOutcome;
  /** The campaign's revision after it. */
  revision?: number;
  submitted?: Record<string, unknown>;
}

export const isWrite = ({ isRead, sent, outcome }: CallEntry) => !isRead && Boolean(sent ?? outcome);
export const isUnsettled = (entry: CallEntry) => isWrite(entry) && (entry.outcome?.unknown ?? !entry.outcome);
export const LOST_IN_FLIGHT = "The worker stopped while this call was under way.";
