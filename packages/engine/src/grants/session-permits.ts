import type { SessionState } from "../state.js";
import type { Grant } from "./grant.js";
import type { HeldPermit, Permit } from "./permit.js";

const KEY = "permits";
const MAX_PERMITS = 256;

const heldIn = (state: SessionState | undefined) => (state?.get(KEY) as HeldPermit[] | undefined) ?? [];

export function sessionPermits(state: SessionState | undefined, principal?: string): readonly HeldPermit[] {
  return heldIn(state).filter((permit) => permit.principal === principal);
}

/** Lets an answer for the session cover other spellings of its call. */
export function keepPermits(state: SessionState, permits: readonly Permit[], grant: Grant): void {
  const held = [...heldIn(state), ...permits.map((permit) => ({ ...permit, grant }))];
  state.set(KEY, held.slice(-MAX_PERMITS));
}
