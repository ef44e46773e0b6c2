export * from "./calls.js";
export * from "./checkpoints.js";
export * from "./digest.js";
export * from "./grants.js";
export * from "./reports.js";
export type * from "./stream.js";
export * from "./team.js";
