import type { Adapter } from "./adapter.js";

const reply = (permission: "deny" | "ask", message: string) => ({
  permission,
  user_message: message,
  agent_message: message,
});

export const cursor: Adapter = {
  name: "cursor",
  translate(payload) {
    const { hook_event_name: name, command, file_path } = payload;
    if (name === "beforeShellExecution") return { ...payload, tool_name: "Shell", tool_input: { command } };
    if (name === "beforeReadFile") return { ...payload, tool_name: "Read", tool_input: { file_path } };
    return payload;
  },
  denyCall: (message) => reply("deny", message),
  denyPrompt: (message) => ({ continue: false, user_message: message }),
  ask: {
    // It is not enforced on `preToolUse`.
    available: (payload) => payload.hook_event_name === "beforeShellExecution",
    reply: (message) => reply("ask", message),
  },
  // Under `failClosed` silence is a failure, while a reply with no `permission` leaves the call to Cursor's own checks.
  nothing: {},
};
