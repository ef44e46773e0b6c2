import { join } from "node:path";
import { messageOf } from "@clawsentry/common";
import { readText } from "@clawsentry/common/files";
import { sweepAttachments } from "./attachment-sweep.js";
import { dreamOnce } from "./commands.js";
import type { Conversations } from "./conversations.js";
import type { Job } from "./cron/jobs.js";
import { claimDue, runClaimed } from "./cron/run-due.js";
import { runJob } from "./cron/run-job.js";
import { beatIfDue } from "./heartbeat.js";
import { memoryFolders } from "./memory/memory.js";
import { adopted } from "./nanobot/jobs.js";
import type { Parts } from "./parts.js";
import { replaceFile } from "./stored.js";
import type { Origin } from "./types.js";
import type { Work } from "./work.js";

const TICK_MS = 500;
const MINUTE_MS = 60_000;
/** Sessions that were idle long before this process started are left as they are. */
const LOOK_BACK_MS = 24 * 60 * MINUTE_MS;

export interface JobFilter {
  /** Picks this process's among the due jobs whose channel has an outlet. */
  takes(job: Job): boolean;
  /** Whether a job's sender may still speak to the agent. */
  admits?(origin: Origin): Promise<boolean>;
  /** This process also works through HEARTBEAT.md. */
  beats?: boolean;
}

/**
 * Runs due jobs, compacts idle sessions and dreams, until the agent closes. It reads the clock at each
 * tick, where one long timer would be thrown out by sleep or by a change of the clock.
 */
export function keepUp(
  parts: Parts,
  work: Work,
  conversations: Conversations,
  { takes, admits, beats }: JobFilter,
): void {
  const { agent, jobs, outlets, setup, onWarning } = parts;
  const { idleCompactAfterMinutes, dream } = setup.config.agents.defaults;
  const { signal } = work;
  const underWay = new Set<string>();

  function begin(name: string, task: (signal: AbortSignal) => Promise<unknown>): Promise<string | undefined> {
    underWay.add(name);
    return work
      .run("", task)
      .then(() => undefined, messageOf)
      .finally(() => underWay.delete(name));
  }

  /** Never two at once, and a failure that repeats is told once. */
  function chore(name: string, everyMs: number, task: (signal: AbortSignal) => Promise<unknown>) {
    let [lastRun, lastProblem] = [0, undefined as string | undefined];
    return async () => {
      if (underWay.has(name) || Math.abs(Date.now() - lastRun) < everyMs) return;
      lastRun = Date.now();
      const problem = await begin(name, task);
      if (problem && problem !== lastProblem && !signal.aborted) onWarning(`${name} failed: ${problem}`);
      lastProblem = problem;
    };
  }

  const run = (job: Job) => runJob(job, { parts, conversations, admits, signal });
  const floorMsOf = ({ origin }: Job) => parts.rightsOf(adopted(origin, parts)).jobFloorMs;

  async function startDueJobs(): Promise<void> {
    const ready = (job: Job) =>
      !underWay.has(job.id) &&
      !conversations.notices.has(job.id) &&
      outlets.has(job.origin.channel) &&
      takes(job);
    for (const job of await claimDue(jobs, ready, Date.now(), floorMsOf)) {
      void begin(job.id, () => runClaimed(jobs, job, { run, signal })).then(
        (problem) => problem && onWarning(`Job ${job.id}: ${problem}`),
      );
    }
  }

  const idleMs = idleCompactAfterMinutes * MINUTE_MS;
  let sweptUpTo = Date.now() - idleMs - LOOK_BACK_MS;
  async function compactIdle(stop: AbortSignal): Promise<void> {
    const [from, to] = [sweptUpTo, Date.now() - idleMs];
    for (const { key, updatedAt } of (await agent.sessions()).reverse()) {
      if (updatedAt <= from || updatedAt > to) continue;
      sweptUpTo = updatedAt;
      // A summary must go to the right memory, so a chat whose speaker is not yet known waits.
      if (!work.busy(key) && parts.speakers.of(key)) await agent.compact(key, { signal: stop });
    }
  }

  const dreamMs = dream.intervalH * 60 * MINUTE_MS;
  const lastDream = join(setup.privateDir, "last-dream");
  async function dreamIfDue(stop: AbortSignal): Promise<void> {
    const last = Date.parse(readText(lastDream) ?? "");
    if (Math.abs(Date.now() - last) < dreamMs) return;
    // The time is kept on disk, so that an agent which is often restarted still dreams.
    await replaceFile(lastDream, new Date().toISOString(), 0o600);
    if (Number.isNaN(last)) return;
    const failures: unknown[] = [];
    for (const folder of memoryFolders(setup)) {
      try {
        while ((await dreamOnce(parts, stop, folder)).read > 0);
      } catch (error) {
        stop.throwIfAborted();
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  const { heartbeat } = setup.config.gateway;
  const beat = () => beatIfDue(parts, conversations, admits);

  const chores = [
    chore("The schedule", 0, startDueJobs),
    chore("Removing old attachments", 10 * MINUTE_MS, () => sweepAttachments(setup)),
    ...(idleMs > 0 ? [chore("Compaction", Math.min(idleMs, MINUTE_MS), compactIdle)] : []),
    ...(beats && heartbeat.enabled
      ? [chore("The heartbeat", Math.min(heartbeat.intervalS * 1000, MINUTE_MS), beat)]
      : []),
    ...(dream.enabled ? [chore("Dream", Math.min(dreamMs, MINUTE_MS), dreamIfDue)] : []),
  ];
  const timer = setInterval(() => {
    for (const tick of chores) void tick();
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
