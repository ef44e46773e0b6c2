import { isWithinAny } from "../files.js";
import type { Workspace } from "../look/workspace.js";
import { type Change, holdsSame } from "../store/snapshots.js";
import type { Checkpoint, Saved } from "../store/timeline.js";

/** A call with no event after it this long counts as over. */
const LONGEST_CALL_MS = 15 * 60_000;
const MAX_ENDED_CALLS = 256;
const MAX_ENDED_PATHS = 50_000;

/** What a call that has ended accounted for, so that one which ran beside it is not blamed for it too. */
export interface Ended {
  at: number;
  /** Paths whose loss it stated or was told of. */
  losses: string[];
  /** What it did to the paths that it named. */
  changes: Change[];
}

const ended = new WeakMap<Workspace, Ended[]>();

/** No event follows a call that the user refuses in the agent's own prompt, so an open one may be long over. */
export function mayBeRunning({ checkpoint, stopped }: Saved, { at, sessionId, prompt }: Checkpoint): boolean {
  const hasMovedOn = checkpoint.sessionId === sessionId && checkpoint.at < at && checkpoint.prompt !== prompt;
  return !stopped && !hasMovedOn && at - checkpoint.at < LONGEST_CALL_MS;
}

/** Oldest first. */
export const endedSince = (workspace: Workspace, at: number): Ended[] =>
  (ended.get(workspace) ?? []).filter((call) => call.at > at);

export function noteEnded(workspace: Workspace, { named = [] }: Saved, call: Ended): void {
  const isNamed = isWithinAny(named);
  const changes = call.changes.filter(({ path }) => isNamed(path));
  const calls = [...(ended.get(workspace) ?? []).slice(1 - MAX_ENDED_CALLS), { ...call, changes }];
  let paths = calls.reduce((sum, each) => sum + each.losses.length + each.changes.length, 0);
  const kept = calls.filter((each) => {
    const fits = paths <= MAX_ENDED_PATHS || each.at === call.at;
    paths -= each.losses.length + each.changes.length;
    return fits;
  });
  ended.set(workspace, kept);
}

/** The paths whose whole change is the work of calls that named them. */
export function changedBy(calls: readonly Ended[], changes: readonly Change[]): Set<string> {
  if (calls.length === 0) return new Set();
  const states = new Map(changes.map(({ path, before }) => [path, before]));
  for (const { path, before, after } of calls.flatMap((call) => call.changes))
    if (states.has(path) && holdsSame(states.get(path), before)) states.set(path, after);
  return new Set(changes.flatMap(({ path, after }) => (holdsSame(states.get(path), after) ? path : [])));
}
