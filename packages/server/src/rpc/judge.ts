import type { AhpEvent, CallerContext } from "@clawsentry/ahp/wire";
import type { JudgeOptions, Outcome, Supervisor } from "@clawsentry/supervisor";
import { sourceOf, toAgentEvent } from "./translate.js";

const PULSE_INTERVAL_MS = 2000;
const PULSES = new Set(["compat:heartbeat", "compat:idle"]);

/** The connection that a request came on. */
export interface Caller {
  /** On this machine, so the gateway's disk is the agent's. */
  local: boolean;
  /** Aborts when the caller goes away. Made only when a call is held. */
  signal(): AbortSignal;
}

/** `skipped` is a heartbeat too soon after the last. `late` is no outcome within `limitMs`. */
export type EventHandler = (
  event: AhpEvent,
  context: CallerContext,
  options: JudgeOptions,
  limitMs: number,
) => Promise<Outcome | "skipped" | "late">;

/** Whether a heartbeat or idle event was already recorded for its session and agent in this interval. */
function pulseThrottle(): (event: AhpEvent) => boolean {
  const seen = new Set<string>();
  let since = 0;
  return ({ event_subtype: subtype, session_id, agent_id }) => {
    if (!subtype || !PULSES.has(subtype)) return false;
    if (Date.now() - since >= PULSE_INTERVAL_MS) {
      since = Date.now();
      seen.clear();
    }
    return seen.size === seen.add(JSON.stringify([subtype, session_id, agent_id])).size;
  };
}

/** A client that hears nothing runs its tool, so even a stuck database must not keep us silent. */
export function within(limitMs: number, judged: Promise<Outcome>): Promise<Outcome | "late"> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, limitMs, "late");
    judged.then((outcome) => {
      clearTimeout(timer);
      resolve(outcome);
    }, reject);
  });
}

export function createEventHandler(supervisor: Supervisor, home?: string): EventHandler {
  const isRepeatedPulse = pulseThrottle();
  return (event, context, options, limitMs) => {
    if (event.event_type === "session" && isRepeatedPulse(event)) return Promise.resolve("skipped");
    const read = toAgentEvent(event, context, options.remote ? undefined : home);
    return within(
      limitMs,
      typeof read === "string"
        ? supervisor.refuse(sourceOf(event, context), read)
        : supervisor.judge(read, options),
    );
  };
}
