import { appendFileSync } from "node:fs";
import type { AskJudge } from "./judge.js";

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
export function logged(log: Log | undefined, who: string, judge: AskJudge): AskJudge {
  if (!log) return judge;
  return async (event, context) => {
    const verdict = await judge(event, context).catch((error: Error) => {
      log(`${who} ${event.event_type}: ${error.message}`);
      throw error;
    });
    log(`${who} ${event.event_type} ${event.event_id}: ${verdict.decision} (${verdict.policy_id})`);
    return verdict;
  };
}
