export { compilePolicy, inEffect, type Layer, type Place, withheldParts } from "./compile.js";
export { describeMistake, type Mistake, projectPolicyFile, readPolicyFile } from "./files.js";
export type { PolicyDocument } from "./schema.js";
export { createPolicySource, type PolicySource, type PolicySourceOptions } from "./source.js";
