import { ARGUMENTS, type State, UNFOLLOWED } from "../scope.js";
import type { Frame, Input, Jump } from "./frame.js";

/** The states in which a command may end, by its status. Whoever goes on resumes from some of them. */
export interface Outcome {
  readonly ok: readonly State[];
  readonly failed: readonly State[];
}

/** After this many passes of a loop, what still changes is unknown. */
const EXACT_PASSES = 3;
/** Shifting through arguments ends by itself. */
const EXACT_SHIFTS = 16;

export const NEVER: Outcome = { ok: [], failed: [] };

export const here = (frame: Frame): State => frame.machine.scope.state;
export const succeeded = (frame: Frame): Outcome => ({ ok: [here(frame)], failed: [] });
export const failed = (frame: Frame): Outcome => ({ ok: [], failed: [here(frame)] });

export function ended(frame: Frame): Outcome {
  const states = [here(frame)];
  return { ok: states, failed: states };
}

export const statesOf = ({ ok, failed }: Outcome): readonly State[] =>
  ok === failed ? ok : [...ok, ...failed];

export function anyOutcome(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.length === 1) return outcomes[0] ?? NEVER;
  return { ok: outcomes.flatMap(({ ok }) => ok), failed: outcomes.flatMap(({ failed }) => failed) };
}

export function outcomeOf(jumps: readonly Jump[]): Outcome {
  const but = (status: boolean) =>
    jumps.filter(({ succeeds }) => succeeds !== status).map(({ state }) => state);
  return { ok: but(false), failed: but(true) };
}

/** Goes on from any of the states. Returns the names that may hold more than they do in the first. */
export function resume({ machine: { scope, trace } }: Frame, states: readonly State[]): string[] {
  if (states.length === 1 && states[0] === scope.state && scope.work === 0) return [];
  const reachable = states.filter(({ unreachable }) => !unreachable);
  const grown = scope.join([...new Set(reachable.length > 0 ? reachable : states)]);
  if (reachable.length === 0) scope.markUnreachable();
  trace.spendSquare(scope.work + states.length, 64);
  scope.work = 0;
  return grown;
}

/** Changes each state of an outcome, as leaving a function does. */
export function afterwards(frame: Frame, outcome: Outcome, change: () => void): Outcome {
  const changed = new Map<State, State>();
  const apply = (state: State): State => {
    if (!changed.has(state)) {
      resume(frame, [state]);
      change();
      changed.set(state, here(frame));
    }
    return changed.get(state) ?? state;
  };
  return { ok: outcome.ok.map(apply), failed: outcome.failed.map(apply) };
}

/** One state for each status, so that long lists of them are not handed up through every level. */
export function settled(frame: Frame, outcome: Outcome): Outcome {
  const one = (states: readonly State[]) => {
    if (states.length <= 1) return states;
    resume(frame, states);
    return [here(frame)];
  };
  return { ok: one(outcome.ok), failed: one(outcome.failed) };
}

/** Runs `work` once for each combination of the values that it reads. */
export function tryEach(frame: Frame, work: () => Outcome): Outcome {
  const { scope, trace } = frame.machine;
  const start = here(frame);
  const { position } = frame.input;
  let reached = position;
  const outcomes: Outcome[] = [];
  scope.choices.tryEach(() => {
    if (outcomes.length > 0) {
      trace.spend();
      resume(frame, [start]);
      frame.input.position = position;
    }
    outcomes.push(work());
    if (reached !== "anywhere" && frame.input.position !== "start") reached = frame.input.position;
  });
  frame.input.position = reached;
  return settled(frame, anyOutcome(outcomes));
}

/** `work` may or may not happen. */
export function maybe(frame: Frame, work: () => void): void {
  const before = here(frame);
  work();
  resume(frame, [before, here(frame)]);
}

/**
 * Makes any number of passes, and ends in the state before any of them. `pass` returns the states
 * from which the next one starts.
 */
export function repeat(frame: Frame, pass: () => readonly State[]): void {
  const { scope, trace } = frame.machine;
  const unknown = new Set<string>();
  if (frame.input.position === "start") frame.input.position = "a line";
  for (let passes = 1; ; passes++) {
    trace.spend();
    const start = here(frame);
    const position: Input["position"] = frame.input.position;
    const ends = pass().filter(({ unreachable }) => !unreachable);
    const changing = resume(frame, [start, ...ends]).filter((name) => !unknown.has(name));
    if (changing.length === 0 && frame.input.position === position) return;
    for (const name of changing) {
      // Flags and definitions have few values, and come to rest by themselves.
      if (passes < (name === ARGUMENTS ? EXACT_SHIFTS : EXACT_PASSES) || /^[+%]/.test(name)) continue;
      if (name !== UNFOLLOWED) scope.forget(name);
      unknown.add(name);
    }
  }
}

/** The shell may end here. */
export function mayExit(frame: Frame, succeeds?: boolean): void {
  frame.shell.jumps++;
  frame.shell.exits.push({ state: here(frame), succeeds });
}

/** An expansion or assignment may fail here, which ends the line or the shell. */
export function mayAbort(frame: Frame): void {
  mayExit(frame, false);
  frame.shell.aborts.push(here(frame));
}

/** From here on, each command is also tried with every variable unknown. */
export function stopFollowing(
  { machine: { scope } }: Frame,
  what: "variables" | "everything" = "variables",
): void {
  scope.setAlternatives(UNFOLLOWED, [undefined, what, ...scope.alternatives(UNFOLLOWED)]);
}

/** A command that changes the shell itself. `words` are `args` with their gaps. */
export type Builtin = (frame: Frame, args: readonly string[], words: readonly string[]) => Outcome;
