import type { Parts } from "../parts.js";
import { setGoal } from "../tools/goals.js";
import type { Origin } from "../types.js";

/** Readies a session for its speaker. A direct chat that others have joined starts afresh. */
export async function enter({ agent, goals, speakers }: Parts, origin: Origin): Promise<void> {
  const { sessionKey, shared, principal } = origin;
  const known = speakers.of(sessionKey);
  if (known && !known.shared && (shared || known.principal !== principal)) {
    await agent.reset(sessionKey);
    await setGoal(goals, sessionKey);
  }
  speakers.note(origin);
}
