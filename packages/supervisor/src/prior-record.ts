import { isDeepStrictEqual } from "node:util";
import { redact } from "@clawsentry/effects/secrets";
import type { Decision } from "@clawsentry/engine";
import type { Store } from "@clawsentry/store";
import type { AgentEvent, Outcome } from "./events.js";
import { inputOf, mainArgument } from "./record/build.js";

/** Calls may run side by side, and their output then comes in any order. */
const RECENT_CALLS = 50;

/** An anti-bypass match names the refused call by its event. Only the store knows that event's record. */
export async function addPriorRecord(store: Store, sessionId: string, { findings }: Decision): Promise<void> {
  for (const { details } of findings) {
    const match = details?.anti_bypass as Record<string, unknown> | undefined;
    if (typeof match?.prior_event_id !== "string") continue;
    const { records } = await store.records({ sessionId, eventId: match.prior_event_id, limit: 1 });
    match.prior_record_id = records[0]?.id ?? null;
  }
}

/** Finds the call whose output this is: the latest with its input, or else with its main argument. */
export async function addSourceCall(
  store: Store,
  { sessionId, call: { tool, input } }: Extract<AgentEvent, { type: "post_action" }>,
  outcome: Outcome,
): Promise<void> {
  const { records } = await store.records({ sessionId, tool, eventType: "pre_action", limit: RECENT_CALLS });
  const ran = records.filter(({ verdict }) => verdict !== "block");
  const argument = mainArgument(input);
  const source =
    ran.find((record) => isDeepStrictEqual(record.detail.modified_input ?? inputOf(record), input)) ??
    // Some clients do not repeat the input with the output, and a record's is redacted.
    ran.find((record) => !argument || mainArgument(inputOf(record)) === redact(argument));
  if (source) outcome.sourceCall = { eventId: source.event_id, subject: source.subject };
}
