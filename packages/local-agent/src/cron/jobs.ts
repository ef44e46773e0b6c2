import { join } from "node:path";
import { parseContextBinding } from "@clawsentry/mcp";
import * as v from "valibot";
import { originSchema } from "../people/origin.js";
import { StoredList } from "../stored.js";
import { describeSchedule, scheduleSchema, wallClock } from "./schedule.js";

const text = v.string();
const jobSchema = v.object({
  id: text,
  message: text,
  schedule: scheduleSchema,
  nextRunAt: v.number(),
  /** It runs for this sender, in this chat and this context. */
  origin: originSchema,
  binding: v.optional(v.pipe(v.unknown(), v.transform(parseContextBinding))),
  lastError: v.optional(text),
  /** Of a one-time job that has failed: whether its chat knows, and the reply that did not get there. */
  retry: v.optional(
    v.object({ failures: v.number(), told: v.optional(v.boolean()), reply: v.optional(text) }),
  ),
});
export type Job = v.InferOutput<typeof jobSchema>;
export type Jobs = StoredList<Job>;

export const openJobs = (privateDir: string): Jobs =>
  new StoredList(join(privateDir, "jobs.json"), jobSchema);

export function describeJob({ id, schedule, nextRunAt, lastError }: Job, timezone: string): string {
  const failure = lastError ? `; its last run failed: ${lastError}` : "";
  return `${id}: ${describeSchedule(schedule)}, next at ${wallClock(nextRunAt, timezone)} ${timezone}${failure}`;
}
