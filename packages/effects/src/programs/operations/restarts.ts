import type { Effect } from "../../effect.js";
import type { Trace } from "../../trace.js";
import type { Pick } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action } from "../program.js";

/** For each call, the services that each of its stops has left stopped. */
const stopped = new WeakMap<Trace, Map<Effect, Set<string>>>();

function servicesOf(run: Invocation, pick: Pick): string[] {
  const host = run.value("-H --host") ?? run.machine.site.place;
  return pick(run).map((name) => `${host} ${name.replace(/\.service$/, "")}`);
}

/** Runs `stop`, and notes which services a later command of the call would have to start again. */
export function stopsUntilStarted(services: Pick, stop: Action): Action {
  return (run) => {
    const { trace } = run.machine;
    const first = trace.effects.length;
    stop(run);
    const effect = trace.effects[first];
    if (effect?.kind !== "disrupt") return;
    stopped.set(trace, (stopped.get(trace) ?? new Map()).set(effect, new Set(servicesOf(run, services))));
  };
}

/** Stopping a service and starting it in one call is a restart, which disrupts nothing. */
export function startsAgain(services: Pick): Action {
  return (run) => {
    const { trace } = run.machine;
    for (const [effect, waiting] of stopped.get(trace) ?? []) {
      trace.spend(run.operands.length);
      const started = servicesOf(run, services).filter((service) => waiting.delete(service));
      const at = started.length > 0 && waiting.size === 0 ? trace.effects.indexOf(effect) : -1;
      if (at >= 0) trace.effects.splice(at, 1);
    }
  };
}
