export { type CheckpointOptions, type CheckpointStore, createCheckpoints } from "./checkpoints.js";
export type { Coverage } from "./coverage.js";
export type { SavedRef } from "./git/commits.js";
export type { Limits } from "./limits.js";
export type { FileDiff } from "./restore/patch.js";
export type { Restored } from "./restore/restore.js";
export type { Checkpoint } from "./store/timeline.js";
export type { Diff, RestoreOptions } from "./undo-history.js";
