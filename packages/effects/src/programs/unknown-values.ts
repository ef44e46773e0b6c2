import { isKnown, isKnownButForNumbers, NUMBER, withUnknownsAs } from "../text.js";
import type { Invocation } from "./invocation.js";
import { wordsOf } from "./options.js";

type Test = (run: Invocation) => boolean;

type Run = Pick<Invocation, "machine">;

/** Whether it may be the value that does harm. Real scripts are full of unknowns, so there only arithmetic counts. */
export function isSuspect({ machine }: Run, text: string): boolean {
  return !isKnown(text) && (!machine.trace.leniency || text.includes(NUMBER));
}

/** Whether it cannot be told from a word that would do harm. */
export function mayBeAnyWord(run: Run, text: string | undefined): boolean {
  return text !== undefined && isSuspect(run, text) && !isKnownButForNumbers(text);
}

/** Whether the text matches, or would if its unknown parts came out as `worst`. Zero is the count that stops a service. */
export function mayMatch(run: Invocation, pattern: RegExp, text: string, worst = "0"): boolean {
  return pattern.test(text) || (isSuspect(run, text) && pattern.test(withUnknownsAs(text, worst)));
}

/** Reads the arguments as they stand, so the options need not be listed as taking a value. */
export function unknownValue(options: string): Test {
  return (run) =>
    run.args.some((arg, at) => {
      const name = arg.startsWith("-") ? arg.split("=", 1)[0] : run.args[at - 1];
      return mayBeAnyWord(run, arg) && wordsOf(options).includes(name ?? "");
    });
}

export function unknownOperand(at: number): Test {
  return (run) => mayBeAnyWord(run, run.operands.at(at));
}
