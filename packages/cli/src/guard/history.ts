import type { CheckpointStore } from "@clawsentry/checkpoints";
import type { Checkpoints } from "@clawsentry/engine";
import type { Config } from "../config/read.js";

export async function openHistory({ paths }: Config): Promise<CheckpointStore> {
  const { createCheckpoints } = await import("@clawsentry/checkpoints");
  const { stateDir, database, checkpoints } = paths;
  const exclude = [stateDir, database, `${database}-wal`, `${database}-shm`];
  return createCheckpoints({ directory: checkpoints, exclude });
}

/** A process's one history, which is loaded when the first call that may write comes. */
export function sharedHistory(config: Config) {
  let opened: Promise<CheckpointStore> | undefined;
  const history = () => (opened ??= openHistory(config));
  const checkpoints: Checkpoints = {
    save: async (request) => (await history()).save(request),
    compare: async (request) => (await history()).compare(request),
  };
  return { history, checkpoints, close: async () => (await opened)?.close() };
}
