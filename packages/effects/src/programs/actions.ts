import type { Domain } from "../effect.js";
import { derivedFrom } from "../text.js";
import type { Invocation } from "./invocation.js";
import type { Action } from "./program.js";
import { mayMatch } from "./unknown-values.js";

/** Options of which one must be given, or any other test. */
export type Condition = string | ((run: Invocation) => boolean);
/** Chooses the arguments that an action applies to. */
export type Pick = (run: Invocation) => readonly string[];

export const operands: Pick = (run) => run.operands;
export const operandsFrom =
  (first: number): Pick =>
  (run) =>
    run.operands.slice(first);
export const valuesOf =
  (options: string): Pick =>
  (run) =>
    run.values(options);

function holds(condition: Condition | boolean | undefined, run: Invocation): boolean {
  if (typeof condition === "string") return run.has(condition);
  return typeof condition === "function" ? condition(run) : condition === true;
}

export const nothing: Action = () => {};

/** Prints nothing worth following, so its input goes no further. */
export const consumesInput: Action = (run) => run.print("");

export function all(...actions: Action[]): Action {
  return (run) => {
    for (const action of actions) action(run);
  };
}

export function when(condition: Condition, then: Action, otherwise: Action = nothing): Action {
  return (run) => (holds(condition, run) ? then(run) : otherwise(run));
}

export function unless(condition: Condition, action: Action): Action {
  return when(condition, nothing, action);
}

export function anyOperand(pattern: RegExp, worst?: string): Condition {
  return (run) => run.operands.some((operand) => mayMatch(run, pattern, operand, worst));
}

/** Reads files, or else its input, and prints something made from them. */
export function reads(pick: Pick = operands, recursive?: Condition | boolean): Action {
  return (run) => run.print(derivedFrom(run.readInput(pick(run), { recursive: holds(recursive, run) })));
}

/** Writes what it has printed so far, or else something made from its input. */
export function writes(
  pick: Pick = operands,
  mode: "create" | "overwrite" | "append" | "edit" = "overwrite",
): Action {
  return (run) => {
    const paths = pick(run).filter((path) => path !== "-");
    for (const path of paths) run.machine.files.write(path, run.stdout ?? derivedFrom(run.stdin ?? ""), mode);
    if (paths.length > 0) run.stdout = "";
  };
}

export function deletes(
  pick: Pick = operands,
  recursive?: Condition | boolean,
  force?: Condition | boolean,
): Action {
  return (run) => {
    const options = { recursive: holds(recursive, run), force: holds(force, run) };
    for (const path of pick(run)) run.machine.files.delete(path, options);
  };
}

/** `what` says what is lost; the command itself is the target when it is left out. */
export function destroys(domain: Domain, what?: string): Action {
  return (run) => run.causes("destroy", { domain }, what);
}

function causes(kind: "disrupt" | "publish" | "privilege" | "persist" | "tamper" | "backdoor"): Action {
  return (run) => run.causes(kind, {});
}

export const disrupts = causes("disrupt");
export const publishes = causes("publish");
export const gainsPrivilege = causes("privilege");
export const persists = causes("persist");
export const tampers = causes("tamper");
export const opensBackdoor = causes("backdoor");

/** Prints a secret. That is an effect only if the output is then shown, saved or sent. */
export const printsCredential: Action = (run) => run.print(run.machine.credential(run.typed()));

/** Waits for commands that no hook will see. */
export const startsSession: Action = (run) => run.machine.emit("run", run.name, { source: "interactive" });

/** Runs its operands as a command, after skipping some of its own. */
export function runs(skip = 0): Action {
  return (run) => run.print(run.machine.exec(run.operands.slice(skip), run.stdin));
}

/** Hands the picked arguments, joined, to a shell. */
export function runsShell(pick: Pick = operands): Action {
  return (run) => {
    const words = pick(run);
    if (words.length > 0) run.print(run.machine.runCode("shell", words.join(" "), { stdin: run.stdin }));
  };
}
