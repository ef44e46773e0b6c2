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
}

const MAX_WORDS = 256;

/** Effects on this machine's files, and downloads, are the many, and their targets are exact. */
export function needsCause(effect: Effect): boolean {
  if ("path" in effect && effect.place !== undefined) return true;
  if (effect.kind === "send") return effect.secrecy !== undefined;
  return !("path" in effect) && effect.kind !== "exec" && effect.kind !== "fetch";
}

export function causeOf({ trace, cwd, scope }: Machine, kind: EffectKind): Cause | undefined {
  if (!trace.running) return undefined;
  const { run, scripts } = trace.running;
  const { name, args, parsed, stdin = "" } = run;
  const environment = [...trace.sourced, ...scope.exported()];
  if (args.length > MAX_WORDS || environment.length > MAX_WORDS) return undefined;
  const route = routeTo(run);
  if (route.length > MAX_WORDS) return undefined;
  const code = [stdin, ...trace.scripts.slice(scripts)].filter((text) => text !== "");
  return {
    name,
    operands: parsed.operands.map(({ text, index, afterOption }) => ({
      text: display(text),
      after: afterOption ? args[index - 1] : undefined,
    })),
    options: parsed.options.map(({ name, value }) => ({ name, value: value && display(value) })),
    cwd: display(cwd),
    environment: environment.map((text) => display(text)),
    code: code.map((text) => display(text)),
    route: route.map((text) => display(text)),
    ...aimOf(run, kind),
    known: [cwd, ...route, ...args, ...code, ...environment].every(isKnown),
  };
}
