import { matchesPattern } from "../paths/glob.js";
import { ARGUMENTS, type State } from "../scope.js";
import { NUMBER, UNKNOWN } from "../text.js";
import { calculate } from "./arithmetic.js";
import { isName, readonlyKey, store } from "./assign.js";
import { variableIn } from "./conditions.js";
import { expandPattern, expandText, expandWords, runExpansions } from "./expand.js";
import {
  anyOutcome,
  ended,
  here,
  maybe,
  type Outcome,
  repeat,
  resume,
  settled,
  statesOf,
  succeeded,
  tryEach,
} from "./flow.js";
import { noteListed } from "./folders.js";
import type { Frame, Loop } from "./frame.js";
import { run, runStep } from "./interpreter.js";
import { GAP, integerOf, isExact, itemsOf, withoutGaps } from "./lists.js";
import { print } from "./output.js";
import {
  type AndOr,
  type ArithmeticFor,
  type Case,
  calculationsIn,
  type For,
  type If,
  type Select,
  type SyntaxNode,
  type While,
} from "./syntax.js";

/** Loops over numbers that make more passes than this, with those around them, are not followed one by one. */
const MAX_COUNTED_PASSES = 256;

/** What runs under a condition is no fork bomb. */
const conditional = (frame: Frame): Frame => (frame.concurrent ? { ...frame, concurrent: false } : frame);

export function runAndOr(frame: Frame, { commands, operators }: AndOr): Outcome {
  const ok: State[] = [];
  const failed: State[] = [];
  const lastOr = operators.lastIndexOf("||");
  for (const [index, command] of commands.entries()) {
    if (index > 0) resume(frame, (operators[index - 1] === "&&" ? ok : failed).splice(0));
    const place = index === 0 ? frame : conditional(frame);
    const outcome =
      index === operators.length
        ? runStep(place, command)
        : run({ ...place, tested: index <= lastOr ? "either" : (frame.tested ?? "success") }, command);
    ok.push(...outcome.ok);
    failed.push(...outcome.failed);
  }
  return settled(frame, { ok, failed });
}

export function runIf(outer: Frame, node: If): Outcome {
  const frame = conditional(outer);
  const outcomes: Outcome[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    // Both branches count, even after a condition that seems sure.
    const { ok, failed } = run({ ...frame, tested: "either" }, clause);
    resume(frame, ok.length > 0 ? ok : failed);
    outcomes.push(run(frame, then));
    resume(frame, failed.length > 0 ? failed : ok);
  }
  outcomes.push(node.else ? run(frame, node.else) : succeeded(frame));
  return settled(frame, anyOutcome(outcomes));
}

export function runCase(outer: Frame, { word, items }: Case): Outcome {
  const frame = conditional(outer);
  const { scope, trace } = frame.machine;
  const name = variableIn(word.text);
  const reached: State[][] = items.map(() => []);
  const missed: State[] = [];
  const matching = tryEach(frame, () => {
    const subject = expandText(frame, word);
    // Each branch sees only the values that lead to it.
    if (name && scope.alternatives(name).length > 1) scope.set(name, scope.get(name));
    let isTaken = false;
    for (const [index, item] of items.entries()) {
      const fits = item.pattern.map((each) => {
        let pattern: string | undefined;
        maybe(frame, () => {
          pattern = expandPattern(frame, each);
        });
        trace.spendSquare(subject.length + 16, each.text.length + (pattern ?? "").length + 16);
        return (
          pattern === "*" ||
          (pattern !== undefined && isExact(subject) ? matchesPattern(pattern, subject) : undefined)
        );
      });
      if (!isTaken && fits.some((fit) => fit !== false)) reached[index]?.push(here(frame));
      isTaken ||=
        fits.includes(true) && (item.terminator ?? ";;") === ";;" && items[index - 1]?.terminator !== ";&";
    }
    if (!isTaken) missed.push(here(frame));
    return ended(frame);
  });

  const outcomes: Outcome[] = [{ ok: missed, failed: [] }];
  let testing: readonly State[] = [];
  let falling: readonly State[] = [];
  for (const [index, { body, terminator = ";;" }] of items.entries()) {
    const starts = [...(reached[index] ?? []), ...testing, ...falling];
    falling = [];
    // A script that picks its task by an argument is judged for the tasks that it is given.
    if (starts.length === 0 && trace.scripts.length > 0) continue;
    resume(frame, starts.length > 0 ? starts : matching.ok);
    if (starts.length === 0) frame.machine.scope.markUnreachable();
    const outcome = run(frame, body);
    outcomes.push(outcome);
    if (terminator === ";&") falling = statesOf(outcome);
    if (terminator === ";;&")
      testing = settled(frame, { ok: [...testing, ...statesOf(outcome)], failed: [] }).ok;
  }
  return settled(frame, anyOutcome(outcomes));
}

/** `work` returns the states in which the loop ends by itself. */
function inLoop(outer: Frame, passes: number, work: (frame: Frame, loop: Loop) => readonly State[]): Outcome {
  const loop: Loop = { breaks: [], continues: [], passes: passes * (outer.loops[0]?.passes ?? 1) };
  const frame = { ...outer, concurrent: false, loops: [loop, ...outer.loops] };
  resume(frame, [...work(frame, loop), ...loop.breaks]);
  return ended(frame);
}

const runBody = (frame: Frame, loop: Loop, body: SyntaxNode): State[] => [
  ...statesOf(run(frame, body)),
  ...loop.continues.splice(0),
];

function assignInLoop(frame: Frame, name: string, value: string): void {
  const assigned = tryEach(frame, () => {
    store(frame, name, value);
    return ended(frame);
  });
  resume(frame, assigned.ok);
}

export function runFor(outer: Frame, node: For | Select): Outcome {
  const { scope, trace } = outer.machine;
  return tryEach(outer, () => {
    if (outer.ownsSpans) trace.span = { start: node.pos, end: node.body.pos };
    // To a `break` in a substitution among the words, the loop has already begun.
    const begun = {
      ...outer,
      loops: [{ breaks: [], continues: [], passes: outer.loops[0]?.passes ?? 1 }, ...outer.loops],
    };
    let items = node.wordlist ? expandWords(begun, node.wordlist) : itemsOf(scope.get(ARGUMENTS));
    const isLong = items.length * (outer.loops[0]?.passes ?? 1) > MAX_COUNTED_PASSES;
    if (isLong && items.every((item) => integerOf(item) !== undefined)) items = [GAP, NUMBER];
    return inLoop(outer, items.length || 1, (frame, loop) => {
      const pass = (item: string): State[] => {
        if (scope.sometimes(readonlyKey(node.name.value))) loop.breaks.push(here(frame));
        assignInLoop(frame, node.name.value, item);
        return runBody(frame, loop, node.body);
      };
      if (node.type === "Select") {
        frame.input.position = "anywhere";
        // At the end of its input it prints a line break.
        if (frame.sink) print(frame, UNKNOWN);
        repeat(frame, () => {
          scope.forget("REPLY", frame.input.text);
          scope.setAlternatives(node.name.value, [
            ...withoutGaps(items),
            "",
            ...scope.alternatives(node.name.value),
          ]);
          loop.breaks.push(here(frame));
          return runBody(frame, loop, node.body);
        });
      } else if (items.length === 0) {
        // Bash runs nothing, but the list may be empty only as far as we know it.
        const start = here(frame);
        scope.markUnreachable();
        trace.leniently(() => String(pass(UNKNOWN).length));
        resume(frame, [start]);
      } else {
        for (const [index, item] of items.entries()) {
          if (item === GAP) continue;
          if (items[index - 1] === GAP) {
            noteListed(frame, item);
            repeat(frame, () => pass(item));
          } else resume(frame, pass(item));
        }
      }
      return [here(frame)];
    });
  });
}

export function runWhile(outer: Frame, { kind, clause, body }: While): Outcome {
  return inLoop(outer, 1, (frame, loop) => {
    const ends: State[] = [];
    repeat(frame, () => {
      const { ok, failed } = run({ ...frame, tested: "either" }, clause);
      // A `continue` in the condition succeeds, which ends an `until`.
      ends.push(...(kind === "while" ? failed : ok), ...loop.continues);
      resume(frame, kind === "while" ? ok : failed);
      return runBody(frame, loop, body);
    });
    // A signal can end a loop that never ends by itself.
    return ends.length + loop.breaks.length > 0 ? ends : [here(frame)];
  });
}

/** The `i` of `i=0`. */
function counterOf(start: ArithmeticFor["initialize"]): string | undefined {
  if (start?.type !== "ArithmeticBinary" || start.operator !== "=") return undefined;
  const [name, number] = [calculationsIn(start.left), calculationsIn(start.right)];
  return isName(name) && integerOf(number) !== undefined ? name : undefined;
}

export function runArithmeticFor(outer: Frame, { initialize, test, update, body }: ArithmeticFor): Outcome {
  return inLoop(outer, 1, (frame, loop) => {
    const step = (part: SyntaxNode | undefined) => part && resume(frame, statesOf(runTest(frame, part)));
    const counter = counterOf(initialize);
    if (counter === undefined) step(initialize);
    else assignInLoop(frame, counter, NUMBER);
    repeat(frame, () => {
      step(test);
      loop.breaks.push(here(frame));
      resume(frame, runBody(frame, loop, body));
      step(update);
      return [here(frame)];
    });
    return [];
  });
}

/** `[[ ]]` and `(( ))`. Their result is not worked out, and any part of them may be skipped. */
export function runTest(frame: Frame, node: SyntaxNode): Outcome {
  return tryEach(frame, () => {
    maybe(frame, () => {
      const expanded = runExpansions(frame, node);
      const calculations = calculationsIn(node);
      if (calculations !== "") calculate(frame, `${calculations} ${expanded}`);
    });
    return ended(frame);
  });
}
