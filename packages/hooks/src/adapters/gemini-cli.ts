import { type Adapter, additionalContext } from "./adapter.js";
import { showsItsInterface } from "./starter.js";

const HEADLESS_FLAG = /^(-[a-z]*p[a-z]*|--prompt|--(experimental-)?acp)(=|$)/;

export const geminiCli: Adapter = {
  name: "gemini-cli",
  denyCall: (reason) => ({ decision: "deny", reason }),
  denyPrompt: (reason) => ({ decision: "deny", reason }),
  ask: {
    // When headless it ends its run on an ask.
    showsPrompts: () => showsItsInterface("gemini", HEADLESS_FLAG) === true,
    available: (_payload, { ci, showsPrompts }) => !ci && showsPrompts === true,
    reply: (message) => ({ decision: "ask", reason: message, systemMessage: message }),
  },
  note: additionalContext,
  change: (input) => ({ hookSpecificOutput: { tool_input: input } }),
};
