import { shellQuoted } from "@clawsentry/common";
import { dialectOf } from "../languages/dialect.js";
import { findProgram, programName } from "../programs/table.js";
import { CWD, exportKey, listOf } from "../scope.js";
import { isOpaque } from "../text.js";
import { apply, expandAssignment, readonlyKey } from "./assign.js";
import { builtinNamed } from "./builtins.js";
import { DECLARATIONS, declare, expandDeclaration } from "./declare.js";
import { expandInto, expandText } from "./expand.js";
import { withVersions } from "./file-versions.js";
import { ended, type Outcome, succeeded } from "./flow.js";
import { folderLeftBehind, noteFolders } from "./folders.js";
import type { Frame } from "./frame.js";
import { callFunction, functionKey, withUndo } from "./functions.js";
import { evaluate } from "./interpreter.js";
import { GAP, withoutGaps } from "./lists.js";
import { print, remaining } from "./output.js";
import { redirectShell, withRedirects } from "./redirects.js";
import { runSignalTraps } from "./subshell.js";
import type { Assignment, Command } from "./syntax.js";

/** In a POSIX shell, the assignments in front of these stay. */
const SPECIAL_BUILTIN = /^(?:[:.]|source|eval|exec|export|readonly|set|shift|trap|unset)$/;
const IGNORES_INPUT = /^(?:echo|printf|pwd|ls|mkdir|rm|date|dirname|basename|mktemp|sleep)$/;
const READS_SOME_BYTES = /^(?:head|dd|od|xxd)$/;

export const aliasKey = (name: string): string => `%alias ${name}`;

/** Interprets a simple command: assignments, words and redirects. */
export function runCommand(frame: Frame, node: Command): Outcome {
  const { trace, scope } = frame.machine;
  const span = frame.ownsSpans ? { start: node.pos, end: node.end } : trace.span;
  trace.span = span;
  trace.spend(node.prefix.length + node.suffix.length);
  const assignments = node.prefix.filter((item): item is Assignment => item.type === "Assignment");
  const typed = node.name?.text ?? "";

  if (DECLARATIONS.has(typed) && !scope.sometimes(functionKey(typed)) && !scope.sometimes(aliasKey(typed))) {
    const args = expandDeclaration(frame, node);
    return withRedirects(frame, node.redirects, (inner) =>
      withAssignments(inner, assignments, true, () => declare(inner, typed, args)),
    );
  }
  const firstEffect = trace.effects.length;
  const words = expandCommand(frame, node);
  const [name, second] = words.includes(GAP) ? withoutGaps(words) : words;
  if (name === "env" && isOpaque(second ?? "")) trace.excuseLoadedSettings(firstEffect);
  if (name === undefined) return assignOnly(frame, node, assignments);
  trace.span = span;
  if (name === "exec" && second === undefined) return redirectShell(frame, node.redirects);
  return withRedirects(frame, node.redirects, (inner) =>
    withAssignments(inner, assignments, SPECIAL_BUILTIN.test(name), () => invoke(inner, name, words)),
  );
}

function assignOnly(frame: Frame, node: Command, assignments: readonly Assignment[]): Outcome {
  const { trace } = frame.machine;
  const { span } = trace;
  for (const assignment of assignments) apply(frame, expandAssignment(frame, assignment));
  trace.span = span;
  // The status is that of the last substitution, and `mktemp` does not fail.
  const mayFail =
    node.name !== undefined || assignments.some(({ text }) => /\$\((?!\(|mktemp\b[^()|;&]*\))|`/.test(text));
  return withRedirects(frame, node.redirects, (inner) => {
    // `$(< file)` is the file's content.
    if (!node.name && assignments.length === 0 && inner.input !== frame.input && inner.sink)
      print(inner, inner.input.text ?? "");
    return mayFail ? ended(inner) : succeeded(inner);
  });
}

/** Assignments in front of a command hold for that command, as in `IFS= read line`. */
function withAssignments(
  frame: Frame,
  assignments: readonly Assignment[],
  mayStay: boolean,
  work: () => Outcome,
): Outcome {
  if (assignments.length === 0) return work();
  const { scope, trace } = frame.machine;
  const { span } = trace;
  const keys = [...new Set(assignments.flatMap(({ name }) => [name, exportKey(name)]))];
  const before = keys.map((key) => scope.alternatives(key));
  for (const assignment of assignments) {
    apply(frame, expandAssignment(frame, assignment), true);
  }
  const during = keys.map((key) => scope.alternatives(key));
  trace.span = span;
  return withUndo(frame, work, () => {
    // Bash may keep a variable that the command assigned, exported or made read-only.
    const stays =
      mayStay ||
      keys.some((key, at) => scope.alternatives(key) !== during[at]) ||
      assignments.some(({ name }) => scope.sometimes(readonlyKey(name)));
    for (const [at, key] of keys.entries())
      scope.setAlternatives(key, [...(before[at] ?? []), ...(stays ? scope.alternatives(key) : [])]);
  });
}

/** No Windows command line is a variable alone, so that one is the shell's own. */
const ONE_VARIABLE = /^"?\$(?:\w+|\{\w+\})"?$/;

function expandCommand(frame: Frame, { name, args }: Command): string[] {
  const words: string[] = [];
  if (!name) return words;
  expandInto(words, frame, name, false);
  const mayBeWindowsText = args.some(({ text }) => text.includes("\\") || text.includes("$"));
  const verbatim =
    mayBeWindowsText && findProgram(programName(withoutGaps(words)[0] ?? ""))?.windows === true;
  for (const word of args) {
    if (word.type === "Word") expandInto(words, frame, word, verbatim && !ONE_VARIABLE.test(word.text));
    else if (word.value.type !== "Word" || word.index) words.push(word.text);
    else words.push(`${word.name}${word.append ? "+" : ""}=${expandText(frame, word.value)}`);
  }
  return words;
}

/** Only plain words count, so that no argument can pose as a command. */
function isForWindows(argv: readonly string[]): boolean {
  return dialectOf(argv.filter((word) => /^[\w/:\\.-]+$/.test(word)).join(" ")) !== "shell";
}

const argumentsOf = (words: readonly string[]): readonly string[] => words.slice(words[0] === GAP ? 2 : 1);

/** Runs expanded words as an alias, function, builtin or program. */
function invoke(frame: Frame, name: string, words: readonly string[]): Outcome {
  const { machine } = frame;
  if (machine.trace.skipsWindowsCommands && isForWindows(words)) return ended(frame);
  // An alias is never the only possibility, since a shell that runs a script ignores it.
  const alias = machine.scope.get(aliasKey(name));
  if (alias === undefined) return callFunction(frame, name, argumentsOf(words)) ?? invokePlain(frame, words);
  const all = machine.scope.alternatives(aliasKey(name));
  const quoted = withoutGaps(argumentsOf(words)).map((word) => shellQuoted(word));
  machine.scope.set(aliasKey(name), undefined);
  return withUndo(
    frame,
    () => evaluate(frame, (stdin) => machine.evaluate([...listOf(alias), ...quoted].join(" "), stdin)),
    () => machine.scope.setAlternatives(aliasKey(name), all),
  );
}

/** Runs a builtin or program, as `command` does. */
export function invokePlain(frame: Frame, words: readonly string[]): Outcome {
  const argv = withoutGaps(words);
  const builtin = builtinNamed(argv[0] ?? "");
  return builtin ? builtin(frame, argv.slice(1), argumentsOf(words)) : startProgram(frame, argv);
}

export function startProgram(frame: Frame, argv: readonly string[]): Outcome {
  const { input } = frame;
  const [name = ""] = argv;
  const leftBehind = folderLeftBehind(frame, argv);
  const machine = leftBehind === undefined ? frame.machine : frame.machine.fork();
  if (leftBehind !== undefined) machine.scope.set(CWD, leftBehind);
  const ignoresInput = IGNORES_INPUT.test(name);
  const isSure = name === "echo" || (/^(?:mkdir|rm|rmdir|mv)$/.test(name) && noteFolders(frame, argv));
  print(
    frame,
    withVersions(machine, argv, () => machine.exec(argv, ignoresInput ? input.text : remaining(input))),
  );
  if (!ignoresInput && input.position !== "anywhere")
    input.position =
      READS_SOME_BYTES.test(name) && argv.some((word) => /^(?:-[cNl]|bs=|--bytes)/.test(word))
        ? "anywhere"
        : "a line";
  if (name === "kill") runSignalTraps(frame);
  return isSure ? succeeded(frame) : ended(frame);
}
