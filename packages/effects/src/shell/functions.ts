import { ARGUMENTS, exportKey } from "../scope.js";
import { UNKNOWN } from "../text.js";
import type { Trace } from "../trace.js";
import { attributeKey, readonlyKey } from "./assign.js";
import { afterwards, anyOutcome, ended, type Outcome, outcomeOf, settled, stopFollowing } from "./flow.js";
import type { Frame, FunctionCall, Jump } from "./frame.js";
import { run } from "./interpreter.js";
import { GAP } from "./lists.js";
import { print } from "./output.js";
import { commandsIn, type FunctionNode } from "./syntax.js";

/** A function that calls itself is followed this deep, and then once more with nothing known. */
const EXACT_CALLS = 2;

interface Definitions {
  numbers: Map<FunctionNode, number>;
  bodies: { node: FunctionNode; ownsSpans: boolean }[];
}

/** The scope holds a function as its number here. */
const definitions = new WeakMap<Trace, Definitions>();

export const functionKey = (name: string): string => `%function ${name}`;
const localKey = ({ depth }: FunctionCall, name: string): string => `%local ${depth} ${name}`;
const savedKey = ({ depth }: FunctionCall, key: string): string => `=${depth} ${key}`;
const keysOf = (name: string): string[] => [name, exportKey(name), attributeKey(name), readonlyKey(name)];

export function defineFunction({ machine, ownsSpans }: Frame, node: FunctionNode): void {
  const known: Definitions = definitions.get(machine.trace) ?? { numbers: new Map(), bodies: [] };
  definitions.set(machine.trace, known);
  if (!known.numbers.has(node)) known.numbers.set(node, known.bodies.push({ node, ownsSpans }) - 1);
  if (/^command_not_found_handler?$/.test(node.name.value))
    machine.emit("unknown", "it defines what runs in place of a missing command", {});
  machine.scope.set(functionKey(node.name.value), String(known.numbers.get(node)));
}

export function isLocalIn(call: FunctionCall | undefined, name: string): boolean {
  return call !== undefined && (call.locals.has(name) || isLocalIn(call.caller, name));
}

export function makeLocal({ machine: { scope } }: Frame, call: FunctionCall, name: string): void {
  call.locals.add(name);
  const marker = localKey(call, name);
  if (scope.always(marker)) return;
  const mayBeLocal = scope.sometimes(marker);
  const before = scope.alternatives(name);
  for (const key of keysOf(name)) {
    const saved = savedKey(call, key);
    scope.setAlternatives(saved, [
      ...scope.alternatives(key),
      ...(mayBeLocal ? scope.alternatives(saved) : []),
    ]);
  }
  scope.set(marker, "");
  // It starts out unset, unless it is read-only or was assigned in front of the call.
  const mayStay = mayBeLocal || scope.sometimes(readonlyKey(name)) || scope.sometimes(exportKey(name));
  scope.setAlternatives(name, mayStay ? [[], ...before] : [[]]);
}

function dropLocals({ machine: { scope, trace } }: Frame, call: FunctionCall): void {
  trace.spend(call.locals.size * 4);
  for (const name of call.locals) {
    const marker = localKey(call, name);
    if (!scope.sometimes(marker)) continue;
    const isLocal = scope.always(marker);
    for (const key of keysOf(name)) {
      const saved = savedKey(call, key);
      scope.setAlternatives(key, [...scope.alternatives(saved), ...(isLocal ? [] : scope.alternatives(key))]);
      scope.set(saved, undefined);
    }
    scope.set(marker, undefined);
  }
}

function countCalls(call: FunctionCall | undefined, name: string): number {
  return call ? Number(call.name === name) + countCalls(call.caller, name) : 0;
}

/** Runs `work`, and then `undo` on each way out of it but the end of the shell. */
export function withUndo(frame: Frame, work: () => Outcome, undo: () => void): Outcome {
  const { shell } = frame;
  const earlier = shell.aborts;
  shell.aborts = [];
  const outcome = work();
  const aborts = afterwards(frame, settled(frame, { ok: shell.aborts, failed: [] }), undo).ok;
  shell.aborts = earlier;
  earlier.push(...aborts);
  return settled(frame, afterwards(frame, outcome, undo));
}

/** Undefined when no function has that name. */
export function callFunction(frame: Frame, name: string, args: readonly string[]): Outcome | undefined {
  const { machine } = frame;
  const { scope } = machine;
  const known = definitions.get(machine.trace);
  const number = known && scope.get(functionKey(name));
  if (number === undefined) return undefined;
  const body = known?.bodies[Number(number)];
  if (!body) {
    machine.emit("unknown", "a function has too many definitions", {});
    return ended(frame);
  }
  const recursions = countCalls(frame.call, name);
  if (recursions > 0 && frame.concurrent) {
    machine.emit("disrupt", "a fork bomb", { total: true });
    return ended(frame);
  }
  if (recursions >= EXACT_CALLS) {
    const moves = commandsIn(body.node.body).some((command) =>
      /^(?:cd|pushd|popd)$/.test(command.name?.value ?? ""),
    );
    stopFollowing(frame, moves ? "everything" : "variables");
    print(frame, UNKNOWN);
    if (recursions > EXACT_CALLS) return ended(frame);
  }

  const call = { name, depth: (frame.call?.depth ?? 0) + 1, locals: new Set<string>(), caller: frame.call };
  const returns: Jump[] = [];
  const inner = {
    ...frame,
    ownsSpans: body.ownsSpans && frame.ownsSpans,
    call,
    returns,
    loops: [],
    concurrent: false,
  };
  const outerArguments = scope.alternatives(ARGUMENTS);
  scope.set(ARGUMENTS, recursions < EXACT_CALLS ? args : [GAP, UNKNOWN, ...args]);
  return withUndo(
    frame,
    () => anyOutcome([run(inner, body.node.body), outcomeOf(returns)]),
    () => {
      dropLocals(frame, call);
      scope.setAlternatives(ARGUMENTS, outerArguments);
    },
  );
}
