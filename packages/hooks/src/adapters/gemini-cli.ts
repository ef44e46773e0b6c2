import type { Adapter } from "./adapter.js";
import { showsItsInterface } from "./starter.js";

const HEADLESS_FLAG = /^(-[a-z]*p[a-z]*|--prompt|--(experimental-)?acp)(=|$)/;

export const geminiCli: Adapter = {
  name: "gemini-cli",
  denyCall: (reason) => ({ decision: "deny", reason }),
  denyPrompt: (reason) => ({ decision: "deny", reason }),
  ask: {
<<<<<<< Updated upstream
    showsPrompts: () => showsItsInterface(process.ppid),
    available: (_payload, { ci, showsPrompts }) => !ci && showsPrompts === true,
=======
    // When headless it ends its run on an ask.
    available: (_payload, { ci }) => !ci && showsItsInterface("gemini", HEADLESS_FLAG) === true,
>>>>>>> Stashed changes
    reply: (message) => ({ decision: "ask", reason: message, systemMessage: message }),
  },
  change: (input) => ({ hookSpecificOutput: { tool_input: input } }),
};
