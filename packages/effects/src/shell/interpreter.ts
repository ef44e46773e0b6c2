import type { Source } from "../languages/index.js";
import { LimitExceeded } from "../limits.js";
import type { Machine } from "../machine.js";
import { ARGUMENTS } from "../scope.js";
import { UNKNOWN } from "../text.js";
import { runCommand } from "./command.js";
import { narrowed } from "./conditions.js";
import { runAndOr, runArithmeticFor, runCase, runFor, runIf, runTest, runWhile } from "./control.js";
import {
  anyOutcome,
  ended,
  here,
  mayExit,
  type Outcome,
  resume,
  statesOf,
  succeeded,
  tryEach,
} from "./flow.js";
import { type Frame, firstFrame, inputOf } from "./frame.js";
import { defineFunction } from "./functions.js";
import { withGaps } from "./lists.js";
import { ERREXIT } from "./options.js";
import { gathered, gathering, oneOf, print, remaining } from "./output.js";
import { withRedirects } from "./redirects.js";
import { reportUnread, skim } from "./skim.js";
import { endShell, outputOfSubshell, printEither, runSubshell, withErrorTraps } from "./subshell.js";
import { type ParsedScript, type Pipeline, parseShell, type SyntaxNode } from "./syntax.js";

/** The commands whose own failure ends a shell under `set -e`. */
const CHECKED = /^(?:Command|Subshell|TestCommand|ArithmeticCommand)$/;

/** For each machine, the `eval` or `source` that is handing it code, and how that code ended. */
const evaluations = new WeakMap<Machine, { frame: Frame; outcomes: Outcome[] }>();

/**
 * The ways to read code saved on Windows: without its carriage returns, as its author meant, and also
 * as it stands where they could hide a line from the first reading.
 */
function readingsOf(typed: string): string[] {
  const code = typed.charCodeAt(0) === 0xfeff ? ` ${typed.slice(1)}` : typed;
  if (!code.includes("\r\n")) return [code];
  const meant = code.replaceAll("\r\n", "\n");
  return /(?<!\r)\n|\\\r\n/.test(code) ? [meant, code] : [meant];
}

/** `work` hands code to the frame's machine, which runs it as part of this very shell. */
export function evaluate(frame: Frame, work: (stdin: string | undefined) => string): Outcome {
  const { machine } = frame;
  const outer = evaluations.get(machine);
  const outcomes: Outcome[] = [];
  const start = here(frame);
  evaluations.set(machine, { frame: { ...frame, ownsSpans: false }, outcomes });
  try {
    const printed = work(remaining(frame.input));
    if (outcomes.length > 0 && printed === "") return anyOutcome(outcomes);
    // The code could not be read, or not to its end.
    resume(frame, [start, here(frame), ...statesOf(anyOutcome(outcomes))]);
    print(frame, printed);
    return ended(frame);
  } finally {
    if (outer) evaluations.set(machine, outer);
    else evaluations.delete(machine);
  }
}

/** Interprets nested shell code. */
export function runShell(machine: Machine, { code, args, stdin, path }: Source): string {
  const evaluation = evaluations.get(machine);
  if (path !== undefined) machine.scope.set(evaluation ? "BASH_SOURCE" : "0", path);
  if (args.length > 0) machine.scope.set(ARGUMENTS, withGaps(args));
  if (code.includes("\0")) reportUnread(machine, "its code holds a NUL character");
  const start = machine.scope.state;
  const outputs = readingsOf(code.replaceAll("\0", "")).flatMap((reading) => {
    machine.scope.restore(start);
    if (evaluation) {
      // Code that was read from standard input has used it up.
      const { frame } = evaluation;
      evaluation.outcomes.push(
        runOrSkim(stdin === undefined ? { ...frame, input: inputOf(stdin) } : frame, reading),
      );
      return "";
    }
    const frame = gathering(firstFrame(machine, stdin, false));
    endShell(frame, runOrSkim(frame, reading));
    return gathered(frame);
  });
  return oneOf([...new Set(outputs)]);
}

function runOrSkim(frame: Frame, code: string): Outcome {
  const { machine } = frame;
  let script: ParsedScript | undefined;
  try {
    script = parseShell(code, machine.trace);
    return runLines(frame, script, code);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    if (machine.trace.claimSkim(code)) skim(machine, script);
    throw error;
  }
}

/** Interprets the call's own command, so that each effect points at its text. */
export function runSubject(machine: Machine, command: string): void {
  const start = machine.scope.state;
  for (const reading of readingsOf(command)) {
    machine.scope.restore(start);
    const frame = firstFrame(machine, undefined, reading.length === command.length);
    endShell(frame, runLines(frame, parseShell(reading, machine.trace), reading));
  }
}

/** Runs a whole text. An error that drops the rest of a line goes on with the next. */
function runLines(frame: Frame, script: ParsedScript, code: string): Outcome {
  const { shell } = frame;
  const outer = shell.aborts;
  shell.aborts = [];
  reportErrors(frame, script);
  let outcome = succeeded(frame);
  let end = 0;
  for (const statement of script.commands) {
    const startsLine =
      shell.aborts.length > 0 && code.slice(Math.max(0, end - 1), statement.pos).includes("\n");
    resume(frame, startsLine ? [...statesOf(outcome), ...shell.aborts.splice(0)] : statesOf(outcome));
    outcome = run(frame, statement);
    end = statement.end;
  }
  const aborted = shell.aborts;
  shell.aborts = outer;
  if (aborted.length === 0) return outcome;
  resume(frame, aborted);
  outer.push(here(frame));
  return anyOutcome([outcome, { ok: [], failed: [here(frame)] }]);
}

export function runScript(frame: Frame, script: ParsedScript | undefined): Outcome {
  if (!script) {
    frame.machine.emit("unknown", "a substitution could not be parsed", {});
    print(frame, UNKNOWN);
    return ended(frame);
  }
  const inner = script.source === undefined ? frame : { ...frame, ownsSpans: false };
  reportErrors(inner, script);
  return runAll(inner, script.commands);
}

/** What did parse is still judged, so that a syntax error cannot turn a block into a question. */
function reportErrors({ machine, ownsSpans }: Frame, { errors, end }: ParsedScript): void {
  const [error] = errors ?? [];
  if (!error) return;
  if (ownsSpans) machine.trace.span = { start: Math.max(0, Math.min(error.pos, end - 1)), end };
  if (errors?.some(({ message }) => message.includes("nesting")))
    reportUnread(machine, "it nests too deeply to parse");
  else machine.emit("unknown", `its shell syntax is broken (${error.message})`, {});
}

function runAll(frame: Frame, nodes: readonly SyntaxNode[]): Outcome {
  let outcome = succeeded(frame);
  for (const node of nodes) {
    resume(frame, statesOf(outcome));
    outcome = run(frame, node);
  }
  return outcome;
}

/** Runs a command whose status nothing tests, so that its failure sets off traps and `set -e`. */
export function runStep(frame: Frame, node: SyntaxNode): Outcome {
  const { scope } = frame.machine;
  const outcome = withErrorTraps(frame, run(frame, node));
  const isChecked =
    CHECKED.test(node.type) ||
    node.type === "Redirected" ||
    (node.type === "Pipeline" && node.prefixes.every(({ type }) => type === "Time"));
  if (!isChecked || frame.tested || outcome.failed.length === 0) return outcome;
  resume(frame, outcome.failed);
  if (scope.sometimes(ERREXIT)) mayExit(frame, false);
  return scope.always(ERREXIT) && node.type !== "Redirected" ? { ok: outcome.ok, failed: [] } : outcome;
}

/** Interprets one node. */
export function run(frame: Frame, node: SyntaxNode): Outcome {
  const { scope, trace } = frame.machine;
  switch (node.type) {
    case "Statement":
      if (!node.background) return runStep(frame, node.command);
      return runSubshell({ ...frame, concurrent: true }, (inner) => run(inner, node.command), false);
    case "Command":
      return narrowed(
        frame,
        node,
        tryEach(frame, () => runCommand(frame, node)),
      );
    case "Pipeline":
      return runPipeline(frame, node);
    case "AndOr":
      return runAndOr(frame, node);
    case "CompoundList":
      trace.spend();
      return trace.nested(() => runAll(frame, node.commands));
    case "BraceGroup":
      return run(frame, node.body);
    case "Subshell":
      return runSubshell(frame, (inner) => run(inner, node.body));
    case "Coproc":
      scope.forget(node.name?.value ?? "COPROC");
      return runSubshell({ ...frame, input: inputOf(UNKNOWN) }, (inner) => run(inner, node.body), false);
    case "Redirected":
      return tryEach(frame, () => {
        if (frame.ownsSpans) trace.span = { start: node.pos, end: node.end };
        return withRedirects(frame, node.redirects, (inner) => run(inner, node.command));
      });
    case "If":
      return runIf(frame, node);
    case "Case":
      return runCase(frame, node);
    case "For":
    case "Select":
      return runFor(frame, node);
    case "While":
      return runWhile(frame, node);
    case "ArithmeticFor":
      return runArithmeticFor(frame, node);
    case "Function":
      defineFunction(frame, node);
      return succeeded(frame);
    default:
      return narrowed(frame, node, runTest(frame, node));
  }
}

function runPipeline(outer: Frame, { commands, prefixes, pos, end }: Pipeline): Outcome {
  const negations = prefixes.filter(({ type }) => type === "Negation").length;
  const frame: Frame = negations > 0 ? { ...outer, tested: "either" } : outer;
  if (commands.length <= 1) {
    const { ok, failed } = runAll(frame, commands);
    return negations % 2 === 1 ? { ok: failed, failed: ok } : { ok, failed };
  }
  // Each stage is judged with each text that the one before may print.
  let texts: string[] | undefined;
  for (const command of commands) {
    const inputs = texts?.map(inputOf) ?? [frame.input];
    const printed = inputs.flatMap((input) =>
      outputOfSubshell({ ...frame, input, concurrent: true }, (inner) => run(inner, command)),
    );
    texts = [...new Set(printed)];
    if (texts.length > inputs.length && inputs.length > 1) texts = [oneOf(texts)];
  }
  if (frame.ownsSpans) frame.machine.trace.span = { start: pos, end };
  printEither(frame, texts ?? []);
  return ended(frame);
}
