import type { Invocation } from "./invocation.js";

/** One thing that a program does with its arguments. `actions.ts` makes the usual ones. */
export type Action = (run: Invocation) => void;

/** How a program or subcommand reads its arguments, and what it does. Lists are words separated by spaces. */
export interface Command {
  /** Options that take a value. A subcommand also has its parents'. */
  values?: string;
  /** Options that take no value here, although they do in a parent. */
  flags?: string;
  /** `getopt` (the default) splits `-rf`; `words` keeps `-destroy` whole; `slash` reads `/S`, in any case. */
  style?: "getopt" | "words" | "slash";
  /** Long options that may be cut short, as `--har` for `--hard`. */
  abbreviates?: string;
  /** Options end at the first operand, as they do for a program that runs another. */
  stopAtOperand?: boolean;
  /** Options whose value is the last thing meant for the program itself, as with `python -m`. */
  lastOptions?: string;
  /**
   * Options that make it only report, and only where its own manual or source says so, since many programs ignore
   * what they do not know. Text holds for every subcommand that does not name its own or, with `""`, none. In a
   * table, a key is the program's name and a subcommand, written as in `commands`. `!--raw` undoes the others.
   */
  dryRun?: string | Readonly<Record<string, string>>;
  /** The option that a "yes" on its input stands for, since that option only skips a question. */
  yesMeans?: string;
  /** Options whose value is the folder to run in. */
  chdir?: string;
  /** Runs whether or not a subcommand matches. */
  always?: Action;
  /**
   * Keys are the leading operands; the first match wins. A word may list choices (`rm|remove`) and
   * hold `*`; the word `...` skips any number of operands.
   */
  commands?: Readonly<Record<string, Action | Command>>;
  /** Runs when no subcommand matches. */
  does?: Action;
}

export interface Program extends Command {
  /** Lower case, with no folder, `.exe` or version number. */
  names: string;
  /** Its arguments are Windows text, so backslashes and unset `$variables` reach it as typed. */
  windows?: boolean;
}
