import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, parseLine } from "@clawsentry/agent";
import { parseContextBinding } from "@clawsentry/mcp";
import * as v from "valibot";
import type { Setup } from "../config.js";
import { originSchema } from "../people/origin.js";
import { readText, StoredList } from "../stored.js";
import { describeSchedule, nextRun, scheduleSchema, wallClock } from "./schedule.js";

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
});
export type Job = v.InferOutput<typeof jobSchema>;
export type Jobs = StoredList<Job>;

export const openJobs = (privateDir: string): Jobs =>
  new StoredList(join(privateDir, "jobs.json"), jobSchema);

export function describeJob({ id, schedule, nextRunAt, lastError }: Job, timezone: string): string {
  const failure = lastError ? `; its last run failed: ${lastError}` : "";
  return `${id}: ${describeSchedule(schedule)}, next at ${wallClock(nextRunAt, timezone)} ${timezone}${failure}`;
}

const nanobotFile = v.object({
  jobs: v.array(
    v.object({
      id: text,
      enabled: v.nullish(v.boolean(), true),
      schedule: scheduleSchema,
      payload: v.object({
        kind: v.nullish(text),
        message: text,
        channel: v.nullish(text),
        to: v.nullish(text),
      }),
      state: v.nullish(v.object({ nextRunAtMs: v.nullish(v.number()) })),
    }),
  ),
});

/** NanoBot's jobs name no sender, so each acts as a principal of its own, which has no rights. */
function nanobotJobs(text: string, timezone: string): Job[] {
  return v.parse(nanobotFile, parseLine(text)).jobs.flatMap(({ id, enabled, payload, state, schedule }) => {
    if (schedule.kind === "cron") schedule.tz ??= timezone;
    const nextRunAt = state?.nextRunAtMs ?? nextRun(schedule, Date.now());
    if (!enabled || payload.kind === "system_event" || nextRunAt === undefined) return [];
    const [channel, chatId] = [payload.channel ?? "cli", payload.to ?? "direct"];
    const origin = { channel, chatId, sessionKey: `cron:${id}`, principal: `cron:${id}`, shared: true };
    return { id, message: payload.message, schedule, nextRunAt, origin };
  });
}

/** Only once, before any tool has run: a file in the workspace must not be a way to schedule. */
export async function takeOverJobs(
  jobs: Jobs,
  setup: Setup,
  onWarning: (message: string) => void,
): Promise<void> {
  if (existsSync(jobs.file)) return;
  const file = join(setup.workspace, "cron", "jobs.json");
  await jobs.update((all) => {
    const text = existsSync(jobs.file) ? undefined : readText(file);
    try {
      if (text) all.push(...nanobotJobs(text, setup.config.agents.defaults.timezone));
    } catch (error) {
      onWarning(`The jobs in ${file} were not taken over: ${messageOf(error)}`);
    }
  });
}
