import { setTimeout as delay } from "node:timers/promises";
import { type GuardAnswer, type ToolGuard, untilAborted } from "@clawsentry/agent";
import type { Outlet, Oversight } from "./types.js";

const FIRST_LOOK_MS = 200;
const SLOWEST_LOOK_MS = 2000;

async function openApproval(oversight: Oversight, id: string) {
  const approval = await oversight.approval(id);
  return approval?.approval_state === "pending" ? approval : undefined;
}

/** Resolves once someone has answered the approval elsewhere, or its time is up. */
async function closed(oversight: Oversight, id: string, signal: AbortSignal): Promise<"closed"> {
  for (let wait = FIRST_LOOK_MS; ; wait = Math.min(wait * 1.02, SLOWEST_LOOK_MS)) {
    await delay(wait, undefined, { signal });
    // A gateway that is restarting has not closed it.
    if (!(await openApproval(oversight, id).catch(() => true))) return "closed";
  }
}

/** Says whether the approval was closed, so that the call is worth judging again. */
async function settle(oversight: Oversight, outlet: Outlet, id: string, turn: AbortSignal): Promise<boolean> {
  const approval = await openApproval(oversight, id);
  if (!approval) return true;
  const over = new AbortController();
  const signal = AbortSignal.any([turn, over.signal]);
  try {
    const answer = await Promise.race([outlet.ask?.(approval, signal), closed(oversight, id, signal)]);
    if (answer === undefined) return false;
    if (answer === "closed") return true;
    await oversight.answer(id, answer).catch(async (error) => {
      // Someone else may have answered a moment earlier.
      if (await openApproval(oversight, id)) throw error;
    });
    return true;
  } finally {
    over.abort();
  }
}

/** Asks in the chat where it can. An answer only closes the approval: what runs is always the guard's verdict. */
export function guardFor(
  oversight: Oversight,
  agentId: string,
  outlet?: Outlet,
  confined?: boolean,
): ToolGuard {
  return {
    async check({ call, principal, signal }) {
      let latest: Promise<GuardAnswer> | undefined;
      const judge = (hold: boolean) => {
        signal.throwIfAborted();
        latest = oversight.judge({ call, principal, agentId, confined }, hold);
        return untilAborted(latest, signal);
      };
      // A stopped call never runs, so an answer to it could only free some later call.
      const giveUp = async () => {
        const verdict = await latest;
        if (verdict && !verdict.allowed && verdict.approvalId)
          await oversight.cancel(verdict.approvalId, "the turn was stopped");
      };
      try {
        const verdict = await judge(!outlet?.ask);
        if (verdict.allowed || !verdict.approvalId || !outlet?.ask) return verdict;
        return (await settle(oversight, outlet, verdict.approvalId, signal)) ? await judge(false) : verdict;
      } finally {
        if (signal.aborted) await giveUp();
      }
    },
    observe: ({ call, principal }, { content }) =>
      oversight.observe({ call, principal, agentId, confined }, content),
  };
}
