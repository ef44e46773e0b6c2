import type { EffectKind, Landing } from "../effect.js";
import type { Machine } from "../machine.js";
import { digest, noteMade, wasMade } from "./memory.js";
import { isProduction, type Sign, signOfDatabase, signOfHost } from "./signs.js";
import type { Signs } from "./state.js";

const AIMED: ReadonlySet<EffectKind> = new Set(["change", "destroy", "disrupt", "rewrite-history"]);

export function currentSigns({ trace }: Machine): Sign[] {
  const { outer, here } = trace.targets;
  return [...outer, ...(here ? [here] : [])].flatMap((signs) => signs());
}

/** The server that the current command talks to, through all that wraps it. */
export function currentServer(machine: Machine, signs = currentSigns(machine)): string {
  return digest(signs.flatMap(({ server }) => server ?? []).join());
}

/** Where the current command lands. */
export function currentLanding(machine: Machine): Landing {
  const { place } = machine.site;
  const { outer, here } = machine.trace.targets;
  const signs = currentSigns(machine);
  if (place !== undefined && outer.length === 0) signs.push(signOfHost(machine, "the host's name", place));
  const hosts = [...new Set(signs.flatMap((sign) => sign.hosts ?? []))];
  const matched = hosts.length > 0 ? { hosts } : {};
  const production = signs.find(isProduction);
  if (production) return { on: "production", source: production.source, ...matched };
  // Nothing says what a program that is not known here talks to, wherever it runs.
  const own = here?.() ?? [];
  if (!own.some(({ on }) => on)) return { on: "other", ...matched };
  const things = own.filter((sign) => "thing" in sign || sign.database);
  const server = things.length > 0 ? currentServer(machine, signs) : undefined;
  if (server && things.every(({ thing }) => wasMade(machine, server, thing)))
    return { on: "own", ...matched };
  const on =
    (["other", "own"] as const).find((target) => signs.some((sign) => sign.on === target)) ?? "local";
  const isTest = on === "local" && things.length > 0 && things.every(({ database }) => database === "test");
  return { on, ...(isTest && { isTest }), ...matched };
}

/** Undefined for an effect on this machine's own files and processes. */
export function landingOf(machine: Machine, kind: EffectKind): Landing | undefined {
  const isAimed = AIMED.has(kind) || (kind === "privilege" && machine.trace.targets.here !== undefined);
  if (!isAimed && (machine.site.place === undefined || kind === "read")) return undefined;
  return currentLanding(machine);
}

export function once(signs: Signs): Signs {
  let found: Sign[] | undefined;
  return () => {
    found ??= signs();
    return found;
  };
}

/** Does `work` with these signs in place of the current command's own. */
export function aimedAt<Result>(
  { trace: { targets } }: Machine,
  signs: Signs | undefined,
  work: () => Result,
): Result {
  const { here } = targets;
  targets.here = signs && once(signs);
  try {
    return work();
  } finally {
    targets.here = here;
  }
}

/** Does `work` in another database of the same server. With no name, which one is not known. */
export function inDatabase(machine: Machine, name: string | undefined, work: () => void): void {
  const { here } = machine.trace.targets;
  const server = () => (here?.() ?? []).filter((sign) => !sign.database || isProduction(sign));
  aimedAt(
    machine,
    here && (() => [...server(), signOfDatabase(machine, "the database's name", name ?? "")]),
    work,
  );
}

/** The current command makes the things that it names. */
export function noteThingsMade(machine: Machine): void {
  const things = (machine.trace.targets.here?.() ?? []).map(({ thing }) => thing);
  noteMade(machine, currentServer(machine), things);
}
