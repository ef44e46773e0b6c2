import { isPrivate } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import type { Conversations } from "../conversations.js";
import { adopted } from "../nanobot/jobs.js";
import type { Parts } from "../parts.js";
import { othersJoined } from "../people/enter.js";
import type { Origin } from "../types.js";
import { STOPPED } from "../work.js";
import type { Job } from "./jobs.js";
import { Abandoned } from "./run-due.js";

export interface JobContext {
  parts: Parts;
  conversations: Conversations;
  /** Whether a job's sender may still speak to the agent. */
  admits?(origin: Origin): Promise<boolean>;
  /** Aborts when the process is stopping. */
  signal: AbortSignal;
}

/** Plays a job as a turn of its chat. A reply that was written and not delivered is only sent again. */
export async function runJob(job: Job, { parts, conversations, admits, signal }: JobContext): Promise<void> {
  const { id, message, binding } = job;
  const origin = adopted(job.origin, parts);
  const outlet = parts.outlets.get(origin.channel)?.(origin);
  if (!outlet) throw new Error(`the channel ${origin.channel} is not enabled`);
  if ((await admits?.(origin)) === false) throw new Abandoned("its sender is no longer allowed here");
  const retry = job.retry ?? { failures: 0 };
  job.retry = retry;
  const joined = othersJoined(origin, parts);
  if (retry.reply !== undefined && !joined) return void (await outlet.reply(retry.reply));

  const once = job.schedule.kind === "at";
  const reply = async (text: string) => {
    retry.reply = text;
    await outlet.reply(text);
    retry.reply = undefined;
  };
  const text = `[Job ${id} is due. Do it now; your reply goes to the chat.]\n${message}`;
  const turn = { origin, outlet: { ...outlet, reply }, text, id: once ? `job-${id}` : undefined };
  try {
    await conversations.followUp({ ...turn, actor: "cron" }, binding);
  } catch (error) {
    if (signal.aborted || retry.reply !== undefined || retry.told || (joined && job.lastError)) throw error;
    const problem = parts.conceal(messageOf(error));
    const stopped = problem === STOPPED;
    // A chat with no sender, such as the API, may have only the log to be told in.
    // A campaign's job may quote what its sender can no longer see.
    const mayQuote = origin.senderId !== undefined && !isPrivate(binding) && !joined;
    const says = once && mayQuote ? `\nIt says: ${message}` : "";
    const again = once && !stopped ? "\nIt will be tried again." : "";
    try {
      await outlet.fail(`Job ${id} failed: ${problem}${again}${says}`);
      retry.told = true;
    } catch {
      // The chat is told at the next try.
    }
    throw stopped ? new Abandoned(problem) : error;
  }
}
