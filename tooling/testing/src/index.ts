export * from "./gateway.js";
export * from "./installed-hook.js";
export * from "./memory.js";
export * from "./ports.js";
export * from "./process.js";
export * from "./scratch.js";
