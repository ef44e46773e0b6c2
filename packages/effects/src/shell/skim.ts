import { LIMITS, LimitExceeded } from "../limits.js";
import type { Machine } from "../machine.js";
import { runCommand } from "./command.js";
import { tryEach } from "./flow.js";
import { firstFrame } from "./frame.js";
import { type Command, commandsIn, type ParsedScript } from "./syntax.js";

const STEPS_PER_COMMAND = 64;

/** Code that was not read at all is no unknown to excuse, even in a script that the project had. */
export function reportUnread(machine: Machine, reason: string): void {
  const { trace } = machine;
  const { leniency } = trace;
  trace.leniency = undefined;
  machine.emit("unknown", reason, {});
  trace.leniency = leniency;
}

/**
 * Judges each command of a script once, as written, with no loops, branches or assignments between them.
 * It is for a project's script that is too involved to interpret: a limit must not hide the rest of it.
 */
export function skim(machine: Machine, script: ParsedScript | undefined): void {
  if (!script) reportUnread(machine, "a script is too involved to parse");
  for (const command of script ? commandsIn(script) : []) {
    // The script's own functions and variables may be what is too much, so it is tried without them too.
    const isRead = tryBriefly(machine.fork(), command) || tryBriefly(machine.process(), command);
    if (!isRead && command.end - command.pos > 2 * LIMITS.depth)
      reportUnread(machine, "a command of a script is too involved to read");
  }
}

/** Whether the command was read to its end at least once. A script that it runs is skimmed by itself. */
function tryBriefly(machine: Machine, command: Command): boolean {
  const { trace } = machine;
  const followed = trace.scripts.length;
  const frame = firstFrame(machine, undefined, false);
  let isRead = false;
  const once = () => {
    const outcome = runCommand(frame, command);
    isRead = true;
    return outcome;
  };
  try {
    trace.withAllowance(STEPS_PER_COMMAND + 2 * (command.end - command.pos), () => tryEach(frame, once));
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
  }
  return isRead || trace.scripts.length > followed;
}
