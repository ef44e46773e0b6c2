import { type Adapter, additionalContext, permission, preToolUse } from "./adapter.js";

export const claudeCode: Adapter = {
  name: "claude-code",
  denyCall: (message) => preToolUse(permission("deny", message)),
  denyPrompt: (reason) => ({ decision: "block", reason }),
  ask: {
    available: (payload, { entrypoint }) =>
      // Cursor runs Claude Code's hooks too, and does not enforce an ask.
      payload.hook_event_name === "PreToolUse" &&
      payload.cursor_version === undefined &&
      // `claude -p` and this mode refuse an ask unseen, which would leave nothing to approve.
      entrypoint !== "sdk-cli" &&
      payload.permission_mode !== "dontAsk",
    reply: (message) => preToolUse(permission("ask", message)),
  },
  note: additionalContext,
  change: (updatedInput) => preToolUse({ updatedInput }),
};
