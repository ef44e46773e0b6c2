import { type Adapter, permission, preToolUse } from "./adapter.js";

/** It has no ask, and its older versions ignore a changed input and run the call's own, so it gets neither. */
export const kimiCli: Adapter = {
  name: "kimi-cli",
  translate: (payload) => ({
    ...payload,
    // In Claude Code's shape only a subagent has an id.
    agent_id: payload.agent_id === "main" ? undefined : payload.agent_id,
    prompt: Array.isArray(payload.prompt) ? payload.prompt.map((part) => part?.text) : payload.prompt,
    last_assistant_message: payload.agent_id === "main" ? payload.response_text : undefined,
  }),
  denyCall: (message) => preToolUse(permission("deny", message)),
  denyPrompt: (message) => ({
    hookSpecificOutput: { hookEventName: "UserPromptSubmit", ...permission("deny", message) },
  }),
};
