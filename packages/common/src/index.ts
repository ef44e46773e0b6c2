export { isLoopback } from "./loopback.js";
export { Recent } from "./recent.js";
export { clip, isObject, messageOf, parseJson } from "./values.js";
