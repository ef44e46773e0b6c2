import { Cron } from "croner";
import * as v from "valibot";

export const scheduleSchema = v.variant("kind", [
  v.object({ kind: v.literal("at"), atMs: v.number() }),
  v.object({ kind: v.literal("every"), everyMs: v.pipe(v.number(), v.minValue(1000)) }),
  v.object({ kind: v.literal("cron"), expr: v.string(), tz: v.nullish(v.string()) }),
]);
export type Schedule = v.InferOutput<typeof scheduleSchema>;

const LOCAL_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?$/i;

/** The clock's reading in a zone, such as `2027-03-28 09:00:00`. Throws for an unknown zone. */
export function wallClock(at: number, timeZone: string): string {
  // Time zone data takes milliseconds to load.
  if (timeZone === "UTC") return new Date(at).toISOString().slice(0, 19).replace("T", " ");
  return new Date(at).toLocaleString("sv-SE", { timeZone });
}

/** An ISO time. One with no offset is read in `timezone`. */
export function parseMoment(text: string, timezone: string): number {
  const [, date, minute, second = ":00", offset] = LOCAL_TIME.exec(text.trim()) ?? [];
  const local = `${date}T${minute}${second}`;
  const asUtc = Date.parse(`${local}Z`);
  // Date.parse takes 30 February for 2 March.
  if (Number.isNaN(asUtc) || !new Date(asUtc).toISOString().startsWith(local)) {
    throw new Error(`"${text}" is not a time such as 2027-03-01T09:00:00`);
  }
  if (offset) return Date.parse(local + offset.toUpperCase());
  return new Cron(local, { timezone }).getOnce()?.getTime() ?? Number.NaN;
}

/** The first run after `now`, if there is one. `due` keeps an interval from drifting. */
export function nextRun(schedule: Schedule, now: number, due = now): number | undefined {
  if (schedule.kind === "at") return schedule.atMs > now ? schedule.atMs : undefined;
  if (schedule.kind === "every") return now + schedule.everyMs - ((now - due) % schedule.everyMs);
  return cronOf(schedule).nextRun(new Date(now))?.getTime();
}

/** `0/15` is the Quartz spelling of `0-59/15`, which NanoBot takes. */
const cronOf = ({ expr, tz }: Schedule & { kind: "cron" }) =>
  new Cron(expr, { timezone: tz ?? "UTC", sloppyRanges: true });

const RUNS_COMPARED = 60;

/** The least time between two of the runs that follow `first`. */
export function shortestGap(schedule: Schedule, first: number): number {
  if (schedule.kind !== "cron")
    return schedule.kind === "every" ? schedule.everyMs : Number.POSITIVE_INFINITY;
  const runs = cronOf(schedule).nextRuns(RUNS_COMPARED, new Date(first)).map(Number);
  return Math.min(...runs.map((run, index) => run - (runs[index - 1] ?? first)));
}

export function describeSchedule(schedule: Schedule): string {
  if (schedule.kind === "at") return "once";
  return schedule.kind === "every"
    ? `every ${schedule.everyMs / 1000} s`
    : `${schedule.expr} in ${schedule.tz}`;
}
