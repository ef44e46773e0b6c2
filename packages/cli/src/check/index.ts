export { explain } from "./explain.js";
export { checkLines } from "./lines.js";
export { redacted } from "./redacted.js";
