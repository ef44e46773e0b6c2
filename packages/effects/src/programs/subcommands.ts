import { matchesPattern } from "../paths/glob.js";
import { isKnown, isKnownButForNumbers, mayBe } from "../text.js";
import type { Operand } from "./options.js";
import type { Action, Command } from "./program.js";

type Commands = NonNullable<Command["commands"]>;
/** The choices for one word, or undefined for `...`. */
type WordPattern = readonly string[] | undefined;

interface Route {
  words: readonly WordPattern[];
  command: Command;
}

/** A subcommand lies near the front, and looking no further keeps the search linear. */
const MAX_LEADING_OPERANDS = 12;

const routeTables = new WeakMap<Commands, Route[]>();

function routesOf(commands: Commands): Route[] {
  let routes = routeTables.get(commands);
  if (!routes) {
    routes = Object.entries(commands).map(([key, entry]: [string, Action | Command]) => ({
      words: key.split(" ").map((word) => (word === "..." ? undefined : word.split("|"))),
      command: typeof entry === "function" ? { does: entry } : entry,
    }));
    routeTables.set(commands, routes);
  }
  return routes;
}

function fits(choices: readonly string[], text: string): boolean {
  return choices.some((choice) => choice === text || (choice.includes("*") && matchesPattern(choice, text)));
}

/** How many operands `words` use up from `at` on, or -1. */
function match(
  words: Route["words"],
  word: number,
  operands: readonly Operand[],
  at: number,
  loose: boolean,
): number {
  if (word === words.length) return at;
  const operand = operands[at];
  if (!operand || at >= MAX_LEADING_OPERANDS) return -1;
  const choices = words[word];
  let end = -1;
  if (!choices) end = match(words, word + 1, operands, at, loose);
  else if (fits(choices, operand.text.toLowerCase())) end = match(words, word + 1, operands, at + 1, loose);
  const skippable = !choices || (loose && operand.afterOption);
  return end < 0 && skippable ? match(words, word, operands, at + 1, loose) : end;
}

/** The subcommand that the operands name, and the operands that name it. */
export function findSubcommand(
  commands: Commands,
  operands: readonly Operand[],
): { command: Command; used: readonly Operand[] } | undefined {
  // Second time round, an operand after an unlisted option is taken for that option's value.
  for (const loose of operands.some((operand) => operand.afterOption) ? [false, true] : [false]) {
    for (const { words, command } of routesOf(commands)) {
      const end = match(words, 0, operands, 0, loose);
      if (end >= 0) return { command, used: operands.slice(0, end) };
    }
  }
  return undefined;
}

/** Whether an unknown operand stands where it could complete a subcommand's name. `hasOne`: the known ones name one. */
export function maySpellSubcommand(
  commands: Commands,
  operands: readonly Operand[],
  hasOne: boolean,
): boolean {
  const texts = operands
    .filter(({ afterOption, text }) => !afterOption || isKnown(text))
    .map(({ text }) => text);
  if (texts.every(isKnownButForNumbers)) return false;
  const mayFit = (choices: readonly string[], text = "") =>
    fits(choices, text.toLowerCase()) ||
    (!isKnownButForNumbers(text) && choices.some((choice) => mayBe(text, choice)));
  return routesOf(commands).some(({ words }) => {
    // After a subcommand, and deep behind `...`, it is a resource's name.
    if (hasOne && words.some((choices) => !choices || choices.includes("*"))) return false;
    const fixed = words.filter((choices) => choices !== undefined);
    const given = texts.slice(0, fixed.length);
    return (
      given.length === fixed.length &&
      !given.every(isKnown) &&
      fixed.every((choices, at) => mayFit(choices, given[at]))
    );
  });
}

const tables = new WeakMap<object, Commands>();
const values = new WeakMap<Command, unknown>();

/** What a table, whose keys are written as those of `commands`, holds for these operands. */
export function lookUp<Value>(
  table: Readonly<Record<string, Value>>,
  operands: readonly Operand[],
): Value | undefined {
  let commands = tables.get(table);
  if (!commands) {
    const entries = Object.entries(table).map(([key, value]) => {
      const command: Command = {};
      values.set(command, value);
      return [key, command] as const;
    });
    commands = Object.fromEntries(entries);
    tables.set(table, commands);
  }
  const found = findSubcommand(commands, operands);
  return found && (values.get(found.command) as Value);
}
