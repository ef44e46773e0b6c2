import type { TurnResult } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import { readCommand } from "./commands.js";
import { Conversations } from "./conversations.js";
import { takeOverJobs } from "./nanobot/jobs.js";
import { type LocalAgentOptions, openParts, type Parts } from "./parts.js";
import { toolWarnings } from "./tools/index.js";
import type { Incoming } from "./types.js";
import { type JobFilter, keepUp } from "./upkeep.js";
import { Work } from "./work.js";

const MAX_MESSAGE_CHARS = 1_000_000;

export type Handled =
  | ({ ok: true } & Pick<TurnResult, "content" | "usage" | "stopReason">)
  /** The outlet has been told. */
  | { ok: false; error: unknown };

export interface LocalAgent
  extends Pick<Parts, "setup" | "model" | "outlets" | "roles" | "oversight" | "conceal" | "onWarning"> {
  /** Answers a message or a slash command through its outlet. Rejects only if that cannot be told of a failure. */
  handle(incoming: Incoming): Promise<Handled>;
  sessions: Parts["agent"]["sessions"];
  busy(sessionKey: string): boolean;
  /** Stops a session's turn, what waits behind it, and its subagents. Says whether there were any. */
  stop(sessionKey: string): boolean;
  /** Starts jobs, idle compaction and Dream. */
  keepUp(jobs: JobFilter): void;
  /** Resolves once no turn or subagent is running. */
  settled(): Promise<void>;
  close(): Promise<void>;
  /** Aborts when `close` is called. */
  closing: AbortSignal;
}

/** Rejects, naming the cause, when no model is set up. */
export async function openLocalAgent(options: LocalAgentOptions): Promise<LocalAgent> {
  const parts = openParts(options);
  const { setup, onWarning, agent, model, outlets, roles, oversight, conceal } = parts;
  const { unsupported } = setup;
  if (unsupported.length > 0)
    onWarning(`These keys are not supported, and have no effect: ${unsupported.join(", ")}`);
  for (const warning of [...setup.warnings, ...toolWarnings(setup)]) onWarning(warning);
  await takeOverJobs(parts.jobs, setup, onWarning);
  const work = new Work();
  const conversations = new Conversations(parts, work);

  async function respond(incoming: Incoming) {
    const { text, origin, outlet, signal } = incoming;
    if (text.length > MAX_MESSAGE_CHARS) throw new Error("The message is over 1,000,000 characters.");
    const command = readCommand(text);
    if (!command) return conversations.answer(incoming);
    const content = await command.run({ origin, signal, parts, work, queue: conversations.queue });
    await outlet.send(content);
    return { content, usage: { inputTokens: 0, outputTokens: 0 }, stopReason: "stop" as const };
  }

  return {
    ...{ setup, model, outlets, roles, oversight, conceal, onWarning },
    async handle(incoming) {
      try {
        return { ok: true, ...(await respond(incoming)) };
      } catch (error) {
        await incoming.outlet.fail(conceal(messageOf(error)));
        return { ok: false, error };
      }
    },
    sessions: agent.sessions,
    busy: (key) => work.busy(key),
    stop: (key) => work.stop(key),
    keepUp: (jobs) => keepUp(parts, work, conversations, jobs),
    closing: work.signal,
    settled: () => work.settled(),
    async close() {
      await work.close();
      await parts.mcp.close();
    },
  };
}
