export {
  checkPolicies,
  distrustProject,
  dropHeld,
  type PolicyScene,
  readDraft,
  trustProject,
} from "./files.js";
export { type ReplayOptions, replayRecords } from "./replay.js";
