export { ModelError, type ModelErrorKind } from "./errors.js";
export { withFallbacks } from "./fallback.js";
export { modelFromConfig } from "./from-config.js";
export { createModel } from "./model.js";
export { transcribe } from "./transcription.js";
export type * from "./types.js";
