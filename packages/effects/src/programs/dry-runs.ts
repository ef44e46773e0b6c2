import { isKnown } from "../text.js";
import type { Invocation } from "./invocation.js";
import { type OptionSyntax, parseArguments, wordsOf } from "./options.js";
import type { Command } from "./program.js";
import { lookUp } from "./subcommands.js";

type DryRun = NonNullable<Command["dryRun"]>;
type Table = Exclude<DryRun, string>;

/** A value that turns a flag off, in any of the spellings that option parsers take. */
const OFF = /^(?:none|f|false|no|0)$/i;

function flagsIn(table: Table, run: Invocation, syntax: OptionSyntax): string {
  return lookUp(table, parseArguments(run.words, { ...syntax, stopAtOperand: false }).operands) ?? "";
}

export function isDryRun(run: Invocation, dryRun: DryRun, syntax: OptionSyntax): boolean {
  const flags = typeof dryRun === "string" ? dryRun : flagsIn(dryRun, run, syntax);
  if (!run.has(flags) || run.has("--no-dry-run")) return false;
  const names = wordsOf(flags);
  if (names.some((name) => name[0] === "!" && run.has(name.slice(1)))) return false;
  // npm and yargs read the word after a flag as its value, if that is `false`.
  const followedByFalse = run.args.some(
    (arg, at) => arg === "false" && names.includes(run.args[at - 1] ?? ""),
  );
  // The last one counts.
  const value = run.parsed.options.findLast(({ name }) => names.includes(name))?.value ?? "";
  return !followedByFalse && !OFF.test(value) && isKnown(value);
}
