import { KeyedQueue, messageOf } from "@clawsentry/agent";
import type { ContextBinding } from "@clawsentry/mcp";
import type { Parts } from "./parts.js";
import { goalOf } from "./tools/goals.js";
import { type Played, playTurn, type Turn } from "./turn.js";
import type { Incoming, Origin, Outlet } from "./types.js";
import type { Work } from "./work.js";

const MAX_GOAL_TURNS = 20;
const GO_ON = "[Go on with the goal. Call update_goal when it is done, or if you need the user.]";

type Speech = Omit<Turn, "startSubagent">;

/** Runs each session's turns in order, with those that follow from them: goals, subagents and their reports. */
export class Conversations {
  readonly queue = new KeyedQueue();
  private subagents = 0;

  constructor(
    private readonly parts: Parts,
    private readonly work: Work,
  ) {}

  /** Gives the last turn, with the usage of all. */
  answer(incoming: Incoming): Promise<Played> {
    const { origin } = incoming;
    return this.inOrder(origin, incoming.signal, async (signal) => {
      let played = await this.speak({ ...incoming, signal });
      const usage = { ...played.usage };
      // A turn that called no tool has made no headway, and another would not either.
      for (let turns = 0; played.calls.length > 0 && !incoming.ephemeral && this.hasGoal(origin); turns++) {
        if (turns === MAX_GOAL_TURNS) {
          await incoming.outlet.send(`The goal is paused after ${turns} turns. Send a message to go on.`);
          break;
        }
        const next = await this.speak({
          origin,
          outlet: incoming.outlet,
          text: GO_ON,
          signal,
          automatic: true,
        });
        usage.inputTokens += next.usage.inputTokens;
        usage.outputTokens += next.usage.outputTokens;
        played = next;
      }
      return { ...played, usage };
    });
  }

  /**
   * A turn that nobody typed, whose text belongs to the context `binding`. If the session has moved on to
   * another, the turn runs beside it, so that neither context sees the other.
   */
  followUp(turn: Omit<Speech, "signal">, binding: ContextBinding | undefined): Promise<Played> {
    return this.inOrder(turn.origin, undefined, (signal) => {
      // Others may have joined the chat since.
      const shared = turn.origin.shared || this.parts.speakers.of(turn.origin.sessionKey)?.shared;
      const moved =
        this.parts.agent.session(turn.origin.sessionKey).binding?.context_epoch !== binding?.context_epoch;
      return this.speak({
        ...turn,
        origin: { ...turn.origin, shared },
        signal,
        automatic: true,
        ephemeral: moved ? { binding } : turn.ephemeral,
      });
    });
  }

  private inOrder(
    { sessionKey }: Origin,
    given: AbortSignal | undefined,
    task: (signal: AbortSignal) => Promise<Played>,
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

  private play(turn: Speech): Promise<Played> {
    return playTurn(this.parts, {
      ...turn,
      startSubagent: (task, label, binding) => this.startSubagent(turn, task, label, binding),
    });
  }

  private async speak(turn: Speech): Promise<Played> {
    turn.outlet.typing?.(true);
    const played = await this.play(turn).finally(() => turn.outlet.typing?.(false));
    await turn.outlet.reply(played.content);
    const cut = { length: "reached maxTokens", "content-filter": "was stopped by the provider's filter" };
    if (played.stopReason === "length" || played.stopReason === "content-filter") {
      await turn.outlet.send(`The reply ${cut[played.stopReason]}.`);
    }
    return played;
  }

  private startSubagent(
    parent: Speech,
    task: string,
    label: string,
    binding: ContextBinding | undefined,
  ): void {
    const { setup, outlets, onWarning } = this.parts;
    const most = setup.config.agents.defaults.maxConcurrentSubagents;
    if (this.subagents >= most)
      throw new Error(`${most} of ${most} subagents are at work; wait for a report`);
    const { origin } = parent;
    // The request that started it may have ended by the time that it speaks.
    const outlet: Outlet = outlets.get(origin.channel)?.(origin) ?? parent.outlet;
    this.subagents++;
    const run = async (signal: AbortSignal) => {
      const report = await this.play({
        origin,
        outlet,
        signal,
        text: task,
        actor: "subagent",
        ephemeral: { binding },
      })
        .catch((error) => ({ content: `It failed: ${messageOf(error)}`, binding }))
        .finally(() => this.subagents--);
      if (signal.aborted) return;
      const text = `[The subagent "${label}" has ended. Tell the user what matters.]\nIts task: ${task}\nIts report: ${report.content}`;
      const actor = parent.actor === "cron" ? "cron" : undefined;
      await this.followUp({ origin, outlet, text, actor }, report.binding).catch((error) =>
        outlet.fail(messageOf(error)),
      );
    };
    this.work
      .run(origin.sessionKey, run)
      .catch((error) => onWarning(`A report was lost: ${messageOf(error)}`));
  }
}
