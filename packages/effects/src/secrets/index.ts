export { findSecrets } from "./find.js";
export type { KnownSecrets } from "./known.js";
export { findLeaks } from "./leaks.js";
export { secretsOf } from "./of-call.js";
export { forgetKnown, redact, redactDeep, redactKeepingSpans } from "./redact.js";
export type { Secret } from "./secret.js";
