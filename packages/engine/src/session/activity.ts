import type { Tuning } from "../policy.js";
import type { SessionState } from "../state.js";

/** When a counting window opened, and the calls in it. */
type Window = readonly [start: number, count: number];

/** The one entry that every call rewrites, so it stays small. */
export interface Activity {
  calls: number;
  highRisk: number;
  tool: string;
  burst: Window;
  repeats: Window;
  minute: Window;
}

const KEY = "activity";

function counted(window: Window | undefined, now: number, seconds: number): Window {
  return window && now - window[0] < seconds * 1000 ? [window[0], window[1] + 1] : [now, 1];
}

/** The session's activity with this call counted in. */
export function activityWith(
  state: SessionState | undefined,
  tool: string,
  now: number,
  tuning: Tuning,
): Activity {
  const before = state?.get(KEY) as Activity | undefined;
  const sameTool = before?.tool === tool ? before : undefined;
  return {
    calls: (before?.calls ?? 0) + 1,
    highRisk: before?.highRisk ?? 0,
    tool,
    burst: counted(sameTool?.burst, now, tuning.d4BurstWindowSeconds),
    repeats: counted(sameTool?.repeats, now, tuning.d4RepetitiveWindowSeconds),
    minute: counted(before?.minute, now, 60),
  };
}

export function saveActivity(state: SessionState, activity: Activity, wasHighRisk: boolean): void {
  state.set(KEY, wasHighRisk ? { ...activity, highRisk: activity.highRisk + 1 } : activity);
}

/** D4. */
export function historyRisk({ highRisk, burst, repeats, minute }: Activity, tuning: Tuning): number {
  const paced = tuning.d4FrequencyEnabled;
  if (highRisk >= tuning.d4HighThreshold || (paced && burst[1] >= tuning.d4BurstCount)) return 2;
  const hurried = paced && (repeats[1] >= tuning.d4RepetitiveCount || minute[1] >= tuning.d4RatePerMinute);
  return highRisk >= tuning.d4MidThreshold || hurried ? 1 : 0;
}
