import type { SpawnScope } from "./tools/spawn.js";
import type { Incoming } from "./types.js";

export interface Turn extends Incoming, SpawnScope {
  signal: AbortSignal;
  /** Who wrote `text`, if no person did. */
  actor?: "cron" | "subagent";
  /** The agent wrote `text` for itself, as it does to go on with a goal or to bring in a report. */
  automatic?: boolean;
}
