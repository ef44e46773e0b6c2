import { randomUUID } from "node:crypto";
import { messageOf } from "@clawsentry/common";
import * as v from "valibot";
import { originSchema } from "../people/origin.js";
import type { Origin } from "../types.js";
import type { Job, Jobs } from "./jobs.js";
import { nextRun } from "./schedule.js";

/** A one-time job stays in the store while it runs, this far ahead, so that it is due again if the process dies. */
const HOLD_MS = 10_000;
const FIRST_RETRY_MS = 5000;
const SLOWEST_RETRY_MS = 15 * 60_000;

/** Running the job again would not help, or is not wanted. */
export class Abandoned extends Error {}

export interface Runner {
  /** Whether this process can run the job now. */
  takes(job: Job): boolean;
  /** What it sets in a one-time job's `retry` is kept for the next try. */
  run(job: Job): Promise<unknown>;
  /** Aborts when the process is stopping. */
  signal: AbortSignal;
}

/** Moves each due job on before it runs, so that of several processes only one gets it. */
export async function claimDue(
  jobs: Jobs,
  takes: Runner["takes"],
  now: number,
  floorMsOf: (job: Job) => number = () => 0,
): Promise<Job[]> {
  const isDue = (job: Job) => job.nextRunAt <= now && takes(job);
  if (!jobs.read().some(isDue)) return [];
  return jobs.update((all) =>
    all.filter(isDue).map((job) => {
      const next = job.schedule.kind === "at" ? undefined : nextRun(job.schedule, now, job.nextRunAt);
      const earliest = Math.max(job.nextRunAt, now - HOLD_MS) + floorMsOf(job);
      const nextRunAt = job.schedule.kind === "at" ? now + HOLD_MS : next && Math.max(next, earliest);
      all.splice(all.indexOf(job), 1, ...(nextRunAt === undefined ? [] : [{ ...job, nextRunAt }]));
      return job;
    }),
  );
}

const amend = (jobs: Jobs, { id }: Job, change: Partial<Job>) =>
  jobs.update((all) => Object.assign(all.find((job) => job.id === id) ?? {}, change));

/** A one-time job leaves the store only once its chat has had the reply. */
async function runOnce(jobs: Jobs, job: Job, { run, signal }: Omit<Runner, "takes">): Promise<void> {
  let holding: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    holding = amend(jobs, job, { nextRunAt: Date.now() + HOLD_MS }).catch(() => {});
  }, HOLD_MS / 4);
  const failure = await run(job).then(
    () => undefined,
    (error) => ({ error }),
  );
  clearInterval(timer);
  await holding;
  if (!failure || failure.error instanceof Abandoned) {
    await jobs.update((all) => all.splice(0, all.length, ...all.filter(({ id }) => id !== job.id)));
    return;
  }
  const failures = job.retry?.failures ?? 0;
  const wait = signal.aborted ? 0 : Math.min(FIRST_RETRY_MS * 2 ** failures, SLOWEST_RETRY_MS);
  const retry = { ...job.retry, failures: failures + 1 };
  await amend(jobs, job, { retry, nextRunAt: Date.now() + wait, lastError: messageOf(failure.error) });
}

/** Runs a claimed job and keeps how it went. */
export async function runClaimed(jobs: Jobs, job: Job, runner: Omit<Runner, "takes">): Promise<void> {
  if (job.schedule.kind === "at") return runOnce(jobs, job, runner);
  const lastError = await runner.run(job).then(() => undefined, messageOf);
  if (lastError !== job.lastError) await amend(jobs, job, { lastError });
}

const CUT_SHORT = "A subagent was cut short before it could report. Ask again if you still need its work.";

/** Runs a subagent as a one-time job whose reply is a notice, so that its chat is told if the process ends first. */
export async function tellIfCutShort(
  jobs: Jobs,
  origin: Origin,
  running: Set<string>,
  runner: Omit<Runner, "takes">,
): Promise<void> {
  const job: Job = {
    id: `subagent-${randomUUID().slice(0, 8)}`,
    message: "(A subagent that is at work.)",
    schedule: { kind: "at", atMs: Date.now() },
    nextRunAt: Date.now() + HOLD_MS,
    origin: v.parse(originSchema, origin),
    retry: { failures: 0, reply: CUT_SHORT },
  };
  running.add(job.id);
  // On a full disk it runs all the same.
  await jobs.update((all) => all.push(job)).catch(() => {});
  await runOnce(jobs, job, runner).finally(() => running.delete(job.id));
}
