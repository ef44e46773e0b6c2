import type { FileFact } from "../file-memory.js";
import type { Machine } from "../machine.js";
import type { Sign } from "./signs.js";

// The session's facts about targets are kept among those about files, under names that no path can have.

const MADE = "made:";
const SETTING = "setting:";

/** Stands for a name in what is stored. */
export function digest(text: string): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex").slice(0, 16);
}

const madeKey = (server: string, thing: string): string => `${MADE}${server}:${thing}`;

const BRANCHES = /\|\||\b(?:if|case|until)\s/;
const HIDES_ERRORS = /(?:2|&)>\s*\/dev\/null|\/dev\/null\s+2>&1/;

/** `exists || create`, `create || true` and `create 2>/dev/null` are written because the thing may be there already. */
function mayExistAlready({ trace }: Machine): boolean {
  const { subject } = trace.targets;
  const { start, end } = trace.span;
  const [before, own, after] = [subject.slice(0, start), subject.slice(start, end), subject.slice(end)];
  return (
    /\|\|[\s({]*$/.test(before.slice(-64)) ||
    /\b(?:then|else)\s/.test(before) ||
    /^\s*\|\|/.test(after) ||
    [own, ...trace.scripts].some((text) => BRANCHES.test(text) || HIDES_ERRORS.test(text))
  );
}

/** For a command that fails when the name is taken. `holdsOwnData`: nothing older is mounted into it. */
export function noteMade(
  machine: Machine,
  server: string,
  things: readonly (string | undefined)[],
  holdsOwnData = true,
): void {
  if (things.length === 0 || mayExistAlready(machine)) return;
  for (const thing of things)
    if (thing !== undefined)
      machine.trace.targets.known.set(madeKey(server, thing), { content: holdsOwnData ? "whole" : "shell" });
}

export function forgetMade(machine: Machine, server: string, thing: string | undefined): void {
  if (thing !== undefined && wasMade(machine, server, thing))
    machine.trace.targets.known.set(madeKey(server, thing), {});
}

export function wasMade(
  machine: Machine,
  server: string,
  thing: string | undefined,
  withData = false,
): boolean {
  const content = thing && machine.trace.targets.known.get(madeKey(server, thing))?.content;
  return withData ? content === "whole" : Boolean(content);
}

/** Notes what a variable or a tool's current context was set to. With no signs, it was unset. */
export function noteSetting({ trace }: Machine, name: string, signs: readonly Sign[]): void {
  // As an origin, it outlasts the facts about ordinary files.
  trace.targets.known.set(SETTING + name, signs.length > 0 ? { origin: JSON.stringify(signs) } : {});
}

/**
 * A setting as this call leaves it, or else as it is `now`. An earlier call's change may have failed, or been made
 * in a shell that is gone, so it does not hide that the setting is production now.
 */
export function settingOf({ trace }: Machine, name: string, now: () => Sign[]): Sign[] {
  const { known } = trace.targets;
  const noted = known.get(SETTING + name)?.origin;
  if (noted === undefined) return now();
  const signs: Sign[] = JSON.parse(noted);
  return known.changes.has(SETTING + name) ? signs : [...signs, ...now()];
}

/** Stands for a container until its id has been printed. */
export const UNNAMED_CONTAINER = "unnamed";
const FAILED =
  /already (?:exists?|in use)|database exists|(?:could not|cannot|can't) connect|connection refused|permission denied|authentication failed/i;

/** Corrects what a call was taken to have made, given the `facts` that it left and what it printed. */
export function factsAfterOutput(
  facts: ReadonlyMap<string, FileFact>,
  output: string,
): Map<string, FileFact> {
  const changes = new Map<string, FileFact>();
  for (const [key, fact] of facts) {
    if (!key.startsWith(MADE)) continue;
    if (FAILED.test(output)) changes.set(key, {});
    else if (key.endsWith(UNNAMED_CONTAINER)) {
      const [id, ...more] = new Set(output.match(/(?<=^|\\n|"stdout":")[\da-f]{64}(?=$|\\n|")/gm));
      const thing = id && more.length === 0 && digest(`container ${id.slice(0, 12)}`);
      if (thing) changes.set(key.replace(UNNAMED_CONTAINER, thing), fact);
    }
  }
  return changes;
}
