import { readFileSync, readlinkSync } from "node:fs";
import type { Adapter } from "./adapter.js";

const HEADLESS_FLAG = /^(-[a-z]*p[a-z]*|--prompt|--(experimental-)?acp)(=|$)/;
const TERMINAL = /^\/dev\/(pts\/|tty)/;

/**
 * Headless Gemini CLI ends its run on an ask, and tells its hooks nothing of its mode, so the process
 * that started this hook is looked at. Where there is no `/proc`, the answer is no.
 */
function showsItsInterface(pid: number | string, shellsToSkip = 2): boolean {
  try {
    const argv = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    if (argv[1] === "-c") {
      const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
      return parent !== undefined && shellsToSkip > 0 && showsItsInterface(parent, shellsToSkip - 1);
    }
    return (
      argv.slice(0, 4).some((word) => word.includes("gemini")) &&
      !argv.some((word) => HEADLESS_FLAG.test(word)) &&
      [0, 1].every((fd) => TERMINAL.test(readlinkSync(`/proc/${pid}/fd/${fd}`)))
    );
  } catch {
    return false;
  }
}

export const geminiCli: Adapter = {
  name: "gemini-cli",
  denyCall: (reason) => ({ decision: "deny", reason }),
  denyPrompt: (reason) => ({ decision: "deny", reason }),
  ask: {
    showsPrompts: () => showsItsInterface(process.ppid),
    available: (_payload, { ci, showsPrompts }) => !ci && showsPrompts === true,
    reply: (message) => ({ decision: "ask", reason: message, systemMessage: message }),
  },
  change: (input) => ({ hookSpecificOutput: { tool_input: input } }),
};
