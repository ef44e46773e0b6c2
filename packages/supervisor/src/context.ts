import type { Engine } from "@clawsentry/engine";
import type { Store } from "@clawsentry/store";
import type { GrantStore } from "./grants/store.js";

/** What every part of a supervisor works with. */
export interface Context {
  store: Store;
  engine: Engine;
  grants: GrantStore;
  now(): number;
  warn(message: string): void;
  /** Aborted when the supervisor closes. */
  closing: AbortSignal;
}
