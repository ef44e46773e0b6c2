import type { Machine } from "../machine.js";
import type { State } from "../scope.js";

/** Where in a shell a piece of syntax is being interpreted. */
export interface Frame {
  readonly machine: Machine;
  readonly shell: Shell;
  readonly input: Input;
  /** Where output is gathered. With none, it goes to the agent. */
  readonly sink: Sink | undefined;
  /** Positions in this syntax are positions in the call's subject. */
  readonly ownsSpans: boolean;
  /** The function being run, if any. */
  readonly call: FunctionCall | undefined;
  /** Where `return` leads, in a function or a sourced script. */
  readonly returns: Jump[] | undefined;
  /** The loops around it, innermost first. */
  readonly loops: readonly Loop[];
  /** It runs beside its parent, in a pipeline or the background, and under no condition. */
  readonly concurrent: boolean;
  /** What comes next hangs on its status: it runs after `success` alone, or after `either`. */
  readonly tested: "success" | "either" | undefined;
}

/** One shell or subshell, and the states in which it may stop short. */
export interface Shell {
  readonly exits: Jump[];
  /** An error in an expansion drops the rest of the line, and goes on with the next. */
  aborts: State[];
  /** How often a path has left its place, by any kind of jump. */
  jumps: number;
  inTrap: boolean;
}

export interface Jump {
  state: State;
  /** Undefined when the status is not known. */
  succeeds?: boolean | undefined;
}

export interface Loop {
  readonly breaks: State[];
  readonly continues: State[];
  /** How many passes are made, with those of the loops around it. */
  readonly passes: number;
  /** It belongs to the parent of this subshell. */
  readonly isOutside?: boolean;
}

/** Standard input, which commands share. */
export interface Input {
  text: string | undefined;
  /** Where the next reader starts. */
  position: "start" | "a line" | "anywhere";
}

export interface Sink {
  /** The name in the scope that holds what was printed on the way to each state. */
  readonly key: string;
  /** What any path printed. */
  readonly pieces: string[];
}

export interface FunctionCall {
  name: string;
  depth: number;
  locals: Set<string>;
  caller: FunctionCall | undefined;
}

export const inputOf = (text: string | undefined): Input => ({ text, position: "start" });
export const newShell = (): Shell => ({ exits: [], aborts: [], jumps: 0, inTrap: false });

export function firstFrame(machine: Machine, stdin: string | undefined, ownsSpans: boolean): Frame {
  return {
    machine,
    shell: newShell(),
    input: inputOf(stdin),
    sink: undefined,
    ownsSpans,
    call: undefined,
    returns: undefined,
    loops: [],
    concurrent: false,
    tested: undefined,
  };
}
