import { isKnown } from "../text.js";
import type { Invocation } from "./invocation.js";
import { type OptionSyntax, parseArguments, wordsOf } from "./options.js";
import type { Command } from "./program.js";
import { findSubcommand } from "./subcommands.js";

type DryRun = NonNullable<Command["dryRun"]>;
type Table = Exclude<DryRun, string>;

/** A value that turns a flag off, in any of the spellings that option parsers take. */
const OFF = /^(?:none|f|false|no|0)$/i;

const tables = new WeakMap<Table, Record<string, { dryRun: string }>>();

function flagsIn(table: Table, run: Invocation, syntax: OptionSyntax): string {
  let commands = tables.get(table);
  if (!commands) {
    commands = Object.fromEntries(Object.entries(table).map(([key, dryRun]) => [key, { dryRun }]));
    tables.set(table, commands);
  }
  const { operands } = parseArguments(run.words, { ...syntax, stopAtOperand: false });
  return String(findSubcommand(commands, operands)?.command.dryRun ?? "");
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
