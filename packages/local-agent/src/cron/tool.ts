import { randomBytes } from "node:crypto";
import { isPrivate, type ToolContext } from "@clawsentry/agent";
import * as v from "valibot";
import { isPrivateFrom, originSchema } from "../people/origin.js";
import type { Rights, Sender } from "../people/rights.js";
import { count, defineTool, someWords, words } from "../tools/define.js";
import type { Origin } from "../types.js";
import { describeJob, type Job, type Jobs } from "./jobs.js";
import { nextRun, parseMoment, type Schedule, shortestGap, wallClock } from "./schedule.js";

const MAX_JOBS = 1000;
const MAX_JOBS_IN_A_CHAT = 100;
const MAX_JOBS_OF_A_GUEST = 10;

export interface CronScope {
  jobs: Jobs;
  origin: Origin;
  rights: Rights;
  rightsOf(sender: Sender): Rights;
  timezone: string;
  /** A job is running, and must not multiply. */
  scheduled: boolean;
}

type When = { every_seconds?: number; cron_expr?: string; at?: string };

function scheduleOf({ every_seconds, cron_expr, at }: When, tz: string): Schedule {
  if ([every_seconds, cron_expr, at].filter(Boolean).length !== 1) {
    throw new Error("give exactly one of every_seconds, cron_expr and at");
  }
  wallClock(0, tz);
  if (every_seconds) return { kind: "every", everyMs: every_seconds * 1000 };
  return cron_expr
    ? { kind: "cron", expr: cron_expr.trim(), tz }
    : { kind: "at", atMs: parseMoment(at ?? "", tz) };
}

function listed(
  job: Job,
  { binding, sessionKey }: ToolContext,
  { timezone, origin, rightsOf }: CronScope,
): string {
  const here = job.origin.sessionKey === sessionKey;
  const place = here ? "" : ` (in ${job.origin.sessionKey})`;
  const withheld = (why: string) =>
    `${describeJob({ ...job, lastError: undefined }, timezone)}${place}: ${why}`;
  if (isPrivate(job.binding) && !(here && job.binding?.context_epoch === binding?.context_epoch)) {
    return withheld("private to a campaign");
  }
  if (here ? isPrivateFrom(job.origin, origin) : rightsOf(job.origin).confined)
    return withheld("private to that chat");
  return `${describeJob(job, timezone)}${place}: ${job.message}`;
}

export const cronTool = defineTool({
  name: "cron",
  description: "Schedule a reminder or a task for this chat, list the jobs, or remove one.",
  input: {
    action: v.picklist(["add", "list", "remove"]),
    message: v.optional(someWords("With add: what you are to do or say when it is time.")),
    name: v.optional(words("With add: a short title.")),
    every_seconds: count(366 * 86_400, "Repeat at this interval."),
    cron_expr: v.optional(words("Repeat by a cron expression, such as 0 9 * * 1-5.")),
    at: v.optional(words("Run once, at a time such as 2027-03-01T09:00:00.")),
    tz: v.optional(words("An IANA time zone for cron_expr or at; the user's by default.")),
    job_id: v.optional(words("With remove.")),
  },
  async run({ action, message, name, job_id, tz, ...when }, context, scope: CronScope) {
    const { jobs, origin, rights, timezone } = scope;
    const isOwn = (job: Job) => job.origin.sessionKey === origin.sessionKey;
    const inReach = (job: Job) => isOwn(job) || (!rights.confined && !context.campaignPrivate);
    if (action === "list") {
      const lines = jobs
        .read()
        .filter(inReach)
        .map((job) => listed(job, context, scope));
      return lines.join("\n") || "There are no jobs.";
    }
    if (action === "remove") {
      return jobs.update((all) => {
        const index = all.findIndex((job) => job.id === job_id && inReach(job));
        if (index < 0) throw new Error(`this chat has no job ${job_id ?? "without a job_id"}`);
        if (!rights.owner && all[index]?.origin.principal !== origin.principal) {
          throw new Error(`job ${job_id} is someone else's`);
        }
        all.splice(index, 1);
        return `Removed job ${job_id}.`;
      });
    }
    if (scope.scheduled) throw new Error("a job cannot schedule another");
    if (!message) throw new Error("add needs a message");
    const schedule = scheduleOf(when, tz?.trim() || timezone);
    const nextRunAt = nextRun(schedule, Date.now());
    if (nextRunAt === undefined) {
      throw new Error(`that time never comes; it is now ${wallClock(Date.now(), timezone)} ${timezone}`);
    }
    if (rights.jobFloorMs > 0 && shortestGap(schedule, nextRunAt) < rights.jobFloorMs) {
      throw new Error(`a guest's job may run at most once in ${rights.jobFloorMs / 1000} seconds`);
    }
    const sender = v.parse(originSchema, origin);
    const id = randomBytes(4).toString("hex");
    const text = name ? `${name}: ${message}` : message;
    const job = { id, message: text, schedule, nextRunAt, origin: sender, binding: context.binding };
    await jobs.update((all) => {
      if (all.length >= MAX_JOBS || all.filter(isOwn).length >= MAX_JOBS_IN_A_CHAT) {
        throw new Error(`a chat may have ${MAX_JOBS_IN_A_CHAT} jobs and the agent ${MAX_JOBS}; remove some`);
      }
      const theirs = all.filter((other) => other.origin.principal === origin.principal);
      if (!rights.owner && theirs.length >= MAX_JOBS_OF_A_GUEST) {
        throw new Error(`a guest may have ${MAX_JOBS_OF_A_GUEST} jobs; remove some`);
      }
      all.push(job);
    });
    return `Added job ${describeJob(job, timezone)}. Jobs run while \`clawsentry agent serve\` or a chat is open.`;
  },
});
