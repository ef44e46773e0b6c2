export type { RecordFilter } from "@clawsentry/store";
export type * from "./events.js";
export type { GrantRequest } from "./grants/index.js";
export { permitsIn } from "./grants/shelf.js";
export { inputOf } from "./record/build.js";
export { createSupervisor } from "./supervisor.js";
export type * from "./supervisor-types.js";
export type * from "./wire/index.js";
