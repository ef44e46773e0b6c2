import type { SessionState } from "../state.js";

const UNTIL_KEY = "suspicious-until";
const CAUSE_KEY = "suspicious-cause";
const LASTS_MS = 60 * 60 * 1000;

/** The text that gave the agent orders, for an hour after it was read. */
export function alertOf(state: SessionState, now: number): string | undefined {
  if (((state.get(UNTIL_KEY) as number | undefined) ?? 0) <= now) return undefined;
  return (state.get(CAUSE_KEY) as string | undefined) ?? "text that this session read";
}

export function raiseAlert(state: SessionState, cause: string, now: number): void {
  state.set(UNTIL_KEY, now + LASTS_MS);
  state.set(CAUSE_KEY, cause);
}

/** Ends the strictness that injected instructions brought on a session. Says whether there was any. */
export function clearInjectionAlert(state: SessionState, now: number): boolean {
  if (alertOf(state, now) === undefined) return false;
  state.delete(UNTIL_KEY);
  state.delete(CAUSE_KEY);
  return true;
}
