export { isLoopback } from "./loopback.js";
export { Recent } from "./recent.js";
export {
  attempt,
  clip,
  isDeeperThan,
  isObject,
  isRegExp,
  listOrEmpty,
  messageOf,
  objectOrEmpty,
  parseJson,
  scrub,
  shellQuoted,
  sortedKeys,
} from "./values.js";
