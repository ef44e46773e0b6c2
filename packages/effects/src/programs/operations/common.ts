import type { Domain } from "../../effect.js";
import { isKnown } from "../../text.js";
import { type Condition, destroys, nothing, type Pick } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { mayBeAnyWord, mayMatch } from "../unknown-values.js";
import { judgeByWords } from "../unlisted.js";

/** The subcommand words that remove something for good. */
export const REMOVE =
  "delete|del|destroy|remove|rm|drop|purge|wipe|erase|terminate|delete-*|purge-*|remove-*";

/** A program that manages resources, with a removal verb somewhere among its subcommands. */
export function manages(
  names: string,
  domain: Domain,
  more: Program["commands"] = {},
  dryRun?: Program["dryRun"],
): Program {
  return {
    names,
    dryRun,
    yesMeans: "--force",
    commands: { "... enable-protection|protect|lock": nothing, ...more, [`... ${REMOVE}`]: destroys(domain) },
    does: (run) => judgeByWords(run.machine, run.name, run.args, { forced: run.has("--force") }),
  };
}

export function anyValue(options: string, pattern: RegExp): (run: Invocation) => boolean {
  return (run) =>
    run.values(options).some((value) => mayMatch(run, pattern, value) || mayBeAnyWord(run, value));
}

export function anyArgument(pattern: RegExp): (run: Invocation) => boolean {
  return (run) => run.args.some((argument) => mayMatch(run, pattern, argument));
}

export function either(...conditions: Condition[]): Condition {
  return (run) => conditions.some((test) => (typeof test === "string" ? run.has(test) : test(run)));
}

/** For programs that take their own subcommands and keywords in any case and order. */
export function says(pattern: RegExp, worst?: string): (run: Invocation) => boolean {
  return (run) => mayMatch(run, pattern, run.args.slice(0, 64).join(" ").slice(0, 2048), worst);
}

export const firstOperand: Pick = (run) => run.operands.slice(0, 1);

/** Sends the picked files, or for `-` its input, to the service that the program talks to. */
export function uploads(pick: Pick, host?: string): Action {
  return (run) => {
    run.machine.network.send(
      host ?? run.name.split(" ", 1).join(),
      run.readInput(pick(run), { recursive: true }),
    );
    run.print("");
  };
}

/** Sends its arguments and input as a message. */
export function posts(fileOptions: string): Action {
  return (run) => {
    const text = run.args.filter((argument) => !isKnown(argument)).join(" ");
    run.machine.network.send(run.name.split(" ", 1).join(), text + run.readInput(run.values(fileOptions)));
    run.print("");
  };
}

/** Runs the command after `--`, or else the operands after the first `skip`, on the host named first. */
export function runsRemotely(skip: number, { shell = false, project = true } = {}): Action {
  return (run) => {
    const words = run.operands.slice(run.parsed.beforeDashes ?? skip);
    if (words.length === 0) return;
    const place = (skip > 0 && run.operands[0]) || run.name;
    const remote = run.machine.elsewhere(place, project ? { cwd: "/app", project } : {});
    const { stdin } = run;
    run.print(shell ? remote.runCode("shell", words.join(" "), { stdin }) : remote.exec(words, stdin));
  };
}

/** Runs the value of an option in a shell on another host. */
export function runsOptionRemotely(options: string): Action {
  return (run) => {
    for (const command of run.values(options)) {
      run.print(
        run.machine.elsewhere(run.operands[0] ?? run.name).runCode("shell", command, { stdin: run.stdin }),
      );
    }
  };
}

/** Runs the command after `--`, or else its operands, here. */
export const runsWrapped: Action = (run) =>
  run.print(run.machine.exec(run.operands.slice(run.parsed.beforeDashes ?? 0), run.stdin));
