import { type Adapter, additionalContext, permission, preToolUse } from "./adapter.js";

/** Codex runs the call on an ask, and takes a changed input only with an `allow`, so it gets neither. */
export const codex: Adapter = {
  name: "codex",
  denyCall: (message) => preToolUse(permission("deny", message)),
  note: additionalContext,
  denyPrompt: (reason) => ({ decision: "block", reason }),
};
