import { type Adapter, permission, preToolUse } from "./adapter.js";

/** It has no ask, and its older versions ignore a changed input and run the call's own, so it gets neither. */
export const kimiCli: Adapter = {
  name: "kimi-cli",
  translate: (payload) =>
    Array.isArray(payload.prompt)
      ? { ...payload, prompt: payload.prompt.map((part) => part?.text) }
      : payload,
  denyCall: (message) => preToolUse(permission("deny", message)),
  denyPrompt: (message) => ({
    hookSpecificOutput: { hookEventName: "UserPromptSubmit", ...permission("deny", message) },
  }),
};
