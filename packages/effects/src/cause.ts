import type { Effect, EffectKind } from "./effect.js";
import type { Machine } from "./machine.js";
import type { Invocation } from "./programs/invocation.js";
import { aimOf, routeTo } from "./route.js";
import { display, isKnown } from "./text.js";

/** The run of a program that has an effect. A target is only a label; this says which thing is meant. */
export interface Cause {
  /** The program and its subcommand, such as `docker compose down`. */
  name: string;
  /** `after` is the option just before an operand, which may be that option's value. */
  operands: { text: string; after?: string }[];
  options: { name: string; value?: string }[];
  cwd: string;
  /** What the call has exported or sourced so far. */
  environment: string[];
  /** Its standard input, and the files of code that it has read. */
  code: string[];
  /** The words of the programs that start it, where those may choose its target. */
  route: string[];
  /** Digests of the servers, contexts and profiles that it is pointed at, other than this machine's. */
  aim: string[];
  /** False when a file that chooses the target could not be followed. */
  aimIsKnown: boolean;
  /** One of those comes from a variable, which another terminal may lack. */
  byVariable: boolean;
  /** No part of it is left to run time. */
  known: boolean;
}

/** The innermost program that is being followed, and how many scripts had been read when it began. */
export interface Running {
  run: Invocation;
  scripts: number;
  /** Its own text, as it stood when the call had read this many scripts. */
  described?: { scripts: number; text: OwnText };
}

type OwnText = Pick<Cause, "operands" | "options" | "code" | "known">;

const MAX_WORDS = 256;

/** Effects on this machine's files, and downloads, are the many, and their targets are exact. */
export function needsCause(effect: Effect): boolean {
  if ("path" in effect && effect.place !== undefined) return true;
  if (effect.kind === "send") return effect.secrecy !== undefined;
  return !("path" in effect) && effect.kind !== "exec" && effect.kind !== "fetch";
}

/** One run of a long script can have thousands of effects, which share this. */
function ownTextOf(running: Running, scripts: readonly string[]): OwnText {
  if (running.described?.scripts === scripts.length) return running.described.text;
  const { args, parsed, stdin = "" } = running.run;
  const code = [stdin, ...scripts.slice(running.scripts)].filter((text) => text !== "");
  const text = {
    operands: parsed.operands.map(({ text, index, afterOption }) => ({
      text: display(text),
      after: afterOption ? args[index - 1] : undefined,
    })),
    options: parsed.options.map(({ name, value }) => ({ name, value: value && display(value) })),
    code: code.map((text) => display(text)),
    known: [...args, ...code].every(isKnown),
  };
  running.described = { scripts: scripts.length, text };
  return text;
}

export function causeOf({ trace, cwd, scope }: Machine, kind: EffectKind): Cause | undefined {
  if (!trace.running) return undefined;
  const { run } = trace.running;
  const environment = [...trace.sourced, ...scope.exported()];
  if (run.args.length > MAX_WORDS || environment.length > MAX_WORDS) return undefined;
  const route = routeTo(run);
  if (route.length > MAX_WORDS) return undefined;
  const { operands, options, code, known } = ownTextOf(trace.running, trace.scripts);
  return {
    name: run.name,
    operands,
    options,
    cwd: display(cwd),
    environment: environment.map((text) => display(text)),
    code,
    route: route.map((text) => display(text)),
    ...aimOf(run, kind),
    known: known && [cwd, ...route, ...environment].every(isKnown),
  };
}
