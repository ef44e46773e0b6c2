import { untilAborted } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import { KeyedQueue } from "@clawsentry/common/queue";
import type { ContextBinding } from "@clawsentry/mcp";
import { tellIfCutShort } from "./cron/run-due.js";
import type { Parts } from "./parts.js";
import { othersJoined } from "./people/enter.js";
import { goalOf } from "./tools/goals.js";
import { type FinishedTurn, runChatTurn } from "./turn.js";
import type { Turn } from "./turn-types.js";
import type { Incoming, Origin, Outlet } from "./types.js";
import type { Work } from "./work.js";

const MAX_GOAL_TURNS = 20;
/** A report's turn may start a subagent, whose report starts another turn. */
const MAX_FURTHER_SUBAGENTS = 5;
const GO_ON = "[Go on with the goal. Call update_goal when it is done, or if you need the user.]";

interface ChatTurn extends Omit<Turn, "startSubagent"> {
  /** In a report's turn: how many subagents all the reports that stem from one turn may still start. */
  further?: { left: number };
}

/** Runs each session's turns in order, with those that follow from them: goals, subagents and their reports. */
export class Conversations {
  readonly queue = new KeyedQueue();
  /** The ids of the jobs that stand for this process's subagents. */
  readonly notices = new Set<string>();
  /** By folder, so that no guest can take the owner's places. */
  private readonly subagents = new Map<string, number>();

  constructor(
    private readonly parts: Parts,
    private readonly work: Work,
  ) {}

  /** Gives the last turn, with the usage of all. */
  answer(incoming: Incoming): Promise<FinishedTurn> {
    const { origin } = incoming;
    return this.inOrder(origin, incoming.signal, async (signal) => {
      const said = incoming.begin && (await untilAborted(incoming.begin(), signal));
      let finished = await this.runAndReply({ ...incoming, ...said, signal });
      const usage = { ...finished.usage };
      // A turn that called no tool has made no headway, and another would not either.
      for (let turns = 0; finished.calls.length > 0 && !incoming.ephemeral && this.hasGoal(origin); turns++) {
        if (turns === MAX_GOAL_TURNS) {
          await incoming.outlet.send(`The goal is paused after ${turns} turns. Send a message to go on.`);
          break;
        }
        const next = await this.runAndReply({
          origin,
          outlet: incoming.outlet,
          text: GO_ON,
          signal,
          automatic: true,
        });
        usage.inputTokens += next.usage.inputTokens;
        usage.outputTokens += next.usage.outputTokens;
        finished = next;
      }
      return { ...finished, usage };
    });
  }

  /**
   * A turn that nobody typed, whose text belongs to the context `binding`. If the session has moved on to
   * another, the turn runs beside it, so that neither context sees the other.
   */
  followUp(turn: Omit<ChatTurn, "signal">, binding: ContextBinding | undefined): Promise<FinishedTurn> {
    return this.inOrder(turn.origin, undefined, async (signal) => {
      if (othersJoined(turn.origin, this.parts))
        throw new Error("This task is private to a direct chat, which others have joined.");
      const moved =
        this.parts.agent.session(turn.origin.sessionKey).binding?.context_epoch !== binding?.context_epoch;
      return this.runAndReply({
        ...turn,
        signal,
        automatic: true,
        ephemeral: moved ? { binding } : turn.ephemeral,
      });
    });
  }

  private inOrder(
    { sessionKey }: Origin,
    given: AbortSignal | undefined,
    task: (signal: AbortSignal) => Promise<FinishedTurn>,
  ) {
    return this.work.run(
      sessionKey,
      (signal) => this.queue.run(sessionKey, () => task(signal), signal),
      given,
    );
  }

  private hasGoal({ sessionKey }: Origin): boolean {
    const goal = goalOf(this.parts.goals, this.parts.agent.session(sessionKey));
    return goal !== undefined && !goal.blocked;
  }

  private run(turn: ChatTurn): Promise<FinishedTurn> {
    const further = turn.further ?? { left: MAX_FURTHER_SUBAGENTS };
    return runChatTurn(this.parts, {
      ...turn,
      startSubagent: (task, label, binding) => this.startSubagent(turn, further, task, label, binding),
    });
  }

  private async runAndReply(turn: ChatTurn): Promise<FinishedTurn> {
    turn.outlet.typing?.(true);
    const finished = await this.run(turn).finally(() => turn.outlet.typing?.(false));
    await turn.outlet.reply(finished.content);
    const cut = { length: "reached maxTokens", "content-filter": "was stopped by the provider's filter" };
    if (finished.stopReason === "length" || finished.stopReason === "content-filter") {
      await turn.outlet.send(`The reply ${cut[finished.stopReason]}.`);
    }
    return finished;
  }

  private startSubagent(
    parent: ChatTurn,
    further: ChatTurn["further"],
    task: string,
    label: string,
    binding: ContextBinding | undefined,
  ): void {
    const { setup, outlets, onWarning } = this.parts;
    const most = setup.config.agents.defaults.maxConcurrentSubagents;
    const { origin } = parent;
    const { work: folder } = this.parts.rightsOf(origin).folders;
    const count = (change: number) => {
      const now = (this.subagents.get(folder) ?? 0) + change;
      if (now > 0) this.subagents.set(folder, now);
      else this.subagents.delete(folder);
      return now;
    };
    if (count(0) >= most) throw new Error(`${most} of ${most} subagents are at work; wait for a report`);
    if (parent.further && --parent.further.left < 0) {
      throw new Error(
        `reports have started ${MAX_FURTHER_SUBAGENTS} subagents already; tell the user how far you got`,
      );
    }
    // The request that started it may have ended by the time that it speaks.
    const outlet: Outlet = outlets.get(origin.channel)?.(origin) ?? parent.outlet;
    count(1);
    const run = async (signal: AbortSignal) => {
      const report = await this.run({
        origin,
        outlet,
        signal,
        text: task,
        actor: "subagent",
        ephemeral: { binding },
      })
        .catch((error) => ({ content: `It failed: ${messageOf(error)}`, binding }))
        .finally(() => count(-1));
      if (signal.aborted) return this.work.signal.throwIfAborted();
      const text = `[The subagent "${label}" has ended. Tell the user what matters.]\nIts task: ${task}\nIts report: ${report.content}`;
      const actor = parent.actor === "cron" ? "cron" : undefined;
      await this.followUp({ origin, outlet, text, actor, further }, report.binding).catch((error) =>
        this.work.signal.aborted ? Promise.reject(error) : outlet.fail(messageOf(error)),
      );
    };
    this.work
      .run(origin.sessionKey, (signal) =>
        tellIfCutShort(this.parts.jobs, origin, this.notices, {
          run: () => run(signal),
          signal: this.work.signal,
        }),
      )
      .catch((error) => onWarning(`A report was lost: ${messageOf(error)}`));
  }
}
