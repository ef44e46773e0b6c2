import { appendFileSync } from "node:fs";
import type { AhpEvent, WireDecision } from "@clawsentry/ahp/wire";
import type { AgentEvent } from "@clawsentry/engine";

export type Log = (line: string) => void;

/** A log that cannot be written is no reason to refuse a call. */
export function diagnosticLog(file: string): Log {
  return (line) => {
    try {
      appendFileSync(file, `${new Date().toISOString()} ${line}\n`, { mode: 0o600 });
    } catch {}
  };
}

/** Logs each verdict and failure. The lines hold no call's text, so they hold no secret. */
export function logged<Event extends AgentEvent | AhpEvent, More>(
  log: Log | undefined,
  who: string,
  judge: (event: Event, more: More) => Promise<WireDecision>,
): typeof judge {
  if (!log) return judge;
  return async (event, more) => {
    const what = "type" in event ? event.type : `${event.event_type} ${event.event_id}`;
    const verdict = await judge(event, more).catch((error: Error) => {
      log(`${who} ${what}: ${error.message}`);
      throw error;
    });
    log(`${who} ${what}: ${verdict.decision} (${verdict.policy_id})`);
    return verdict;
  };
}
