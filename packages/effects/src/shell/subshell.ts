import { listOf } from "../scope.js";
import { UNKNOWN } from "../text.js";
import {
  type Builtin,
  ended,
  here,
  maybe,
  type Outcome,
  resume,
  statesOf,
  stopFollowing,
  succeeded,
} from "./flow.js";
import { type Frame, type Jump, newShell } from "./frame.js";
import { evaluate } from "./interpreter.js";
import { gathered, gathering, oneOf, print } from "./output.js";

/** The code of every trap. A signal may end the shell, so all of them are judged at its end. */
const TRAPS = "%traps";
/** The code that runs after a command fails, or is sent a signal. */
const ERROR_TRAPS = "%error traps";
const SIGNAL_TRAPS = "%signal traps";

export const trap: Builtin = (frame, args) => {
  const { scope } = frame.machine;
  const [code, ...signals] = args[0] === "--" ? args.slice(1) : args;
  if (!code || code.startsWith("-") || signals.length === 0) return ended(frame);
  const add = (key: string) =>
    scope.set(key, [...new Set([...scope.alternatives(key).flatMap(listOf), code])]);
  add(TRAPS);
  for (const signal of signals) {
    if (/^ERR$/i.test(signal)) add(ERROR_TRAPS);
    else if (/^(?:SIG)?(?:INT|TERM|HUP|QUIT|ABRT|PIPE|ALRM|USR[12])$|^(?:[1-36]|1[0-5])$/i.test(signal))
      add(SIGNAL_TRAPS);
    // The others, such as DEBUG, run between any two commands.
    else if (!/^(?:EXIT|0)$/i.test(signal)) stopFollowing(frame, "everything");
  }
  return succeeded(frame);
};

function runTraps(frame: Frame, key: string): void {
  const { shell, machine } = frame;
  if (shell.inTrap) return;
  const { span } = machine.trace;
  shell.inTrap = true;
  const codes = new Set(machine.scope.alternatives(key).flatMap(listOf));
  for (const code of codes) {
    maybe(frame, () => resume(frame, statesOf(evaluate(frame, (stdin) => machine.evaluate(code, stdin)))));
    // A trap may set another.
    for (const added of machine.scope.alternatives(key).flatMap(listOf)) codes.add(added);
    machine.trace.spend(codes.size);
  }
  shell.inTrap = false;
  machine.trace.span = span;
}

export const runSignalTraps = (frame: Frame): void => runTraps(frame, SIGNAL_TRAPS);

export function withErrorTraps(frame: Frame, outcome: Outcome): Outcome {
  if (outcome.failed.length === 0 || !frame.machine.scope.sometimes(ERROR_TRAPS)) return outcome;
  resume(frame, outcome.failed);
  runTraps(frame, ERROR_TRAPS);
  return { ok: outcome.ok, failed: [here(frame)] };
}

/** Runs the traps, and leaves the scope in any state in which the shell may end. */
export function endShell(frame: Frame, outcome: Outcome): void {
  const { scope } = frame.machine;
  const { exits } = frame.shell;
  const takeExits = () => exits.splice(0).map(({ state }) => state);
  const ends = [...takeExits(), ...statesOf(outcome)];
  resume(frame, ends);
  if (!scope.sometimes(TRAPS)) return;
  const all = here(frame);
  const trapped = ends.filter((state) => {
    resume(frame, [state]);
    return scope.sometimes(TRAPS);
  });
  resume(frame, trapped);
  runTraps({ ...frame, tested: "either" }, TRAPS);
  resume(frame, [all, here(frame), ...takeExits()]);
}

function enter(frame: Frame): Frame {
  const machine = frame.machine.fork();
  if (machine.scope.sometimes(TRAPS)) machine.scope.set(TRAPS, undefined);
  const shell = newShell();
  const returns: Jump[] | undefined = frame.returns && shell.exits;
  // What `break` does to a loop outside the subshell depends on the shell's version.
  const loops = frame.loops.map((loop) => ({ ...loop, breaks: [], continues: [], isOutside: true }));
  return { ...frame, machine, shell, returns, loops };
}

/** Each text that `work` may print in a subshell. */
export function outputOfSubshell(frame: Frame, work: (inner: Frame) => Outcome): string[] {
  const inner = gathering(enter(frame));
  endShell(inner, work(inner));
  return gathered(inner);
}

/** `inOrder`: its output comes before that of the next command. */
export function runSubshell(frame: Frame, work: (inner: Frame) => Outcome, inOrder = true): Outcome {
  if (!frame.sink) {
    const inner = enter(frame);
    endShell(inner, work(inner));
    return ended(frame);
  }
  const texts = outputOfSubshell(frame, work);
  if (!inOrder && texts.some((text) => text !== "")) {
    print(frame, oneOf([...texts, UNKNOWN]));
    frame.machine.scope.set(frame.sink.key, undefined);
  } else printEither(frame, texts);
  return ended(frame);
}

export function printEither(frame: Frame, texts: readonly string[]): void {
  const start = here(frame);
  const ends = texts.map((text) => {
    resume(frame, [start]);
    print(frame, text);
    return here(frame);
  });
  resume(frame, ends);
}
