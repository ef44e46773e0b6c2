import { LimitExceeded } from "../limits.js";
import type { Machine } from "../machine.js";
import { runCommand } from "./command.js";
import { tryEach } from "./flow.js";
import { firstFrame } from "./frame.js";
import { commandsIn, type ParsedScript } from "./syntax.js";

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
  const { trace } = machine;
  if (!script) reportUnread(machine, "a script is too involved to parse");
  for (const command of script ? commandsIn(script) : []) {
    const followed = trace.scripts.length;
    const frame = firstFrame(machine.process(), undefined, false);
    try {
      const steps = STEPS_PER_COMMAND + 2 * (command.end - command.pos);
      trace.withAllowance(steps, () => tryEach(frame, () => runCommand(frame, command)));
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      // A script that the command runs has been skimmed by itself.
      if (trace.scripts.length === followed)
        reportUnread(machine, `a command of a script cannot be read: ${error.message}`);
    }
  }
}
