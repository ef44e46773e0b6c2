import { join } from "node:path";
import type { KeyedQueue } from "@clawsentry/common/queue";
import type { Setup } from "./config.js";
import { guardFor } from "./guard.js";
import { dream } from "./memory/dream.js";
import { withMemory } from "./memory/memory.js";
import { describeChange } from "./memory/versions.js";
import { AGENT_ID, type Parts } from "./parts.js";
import { enter } from "./people/enter.js";
import { goalOf, setGoal } from "./tools/goals.js";
import type { Origin } from "./types.js";
import type { Work } from "./work.js";

interface Call {
  words: string[];
  origin: Origin;
  signal?: AbortSignal;
  parts: Parts;
  work: Work;
  queue: KeyedQueue;
}

interface Command {
  summary: string;
  /** It concerns every session, so only an owner may use it, and not in a group. */
  operator?: boolean;
  run(call: Call): string | Promise<string>;
}

export const channelsDir = ({ privateDir }: Setup) => join(privateDir, "channels");

export async function managePairing(setup: Setup, words: readonly string[]): Promise<string> {
  return (await import("@clawsentry/channels")).openPairing(channelsDir(setup)).command(words);
}

export function dreamOnce(parts: Parts, signal: AbortSignal, folder = parts.setup.workspace) {
  const { model, oversight } = parts;
  const guard = guardFor(oversight, `${AGENT_ID}/dream`);
  return withMemory(parts, folder, (memory) => dream({ ...memory, model, guard }, signal), signal);
}

const inTurn = (
  { origin: { sessionKey: key }, work, queue, signal }: Call,
  task: (signal: AbortSignal) => Promise<string>,
) => work.run(key, (own) => queue.run(key, () => task(own), own), signal);

const startAfresh = (call: Call) =>
  inTurn(call, async (signal) => {
    const { agent, goals, mcp, onWarning } = call.parts;
    const { sessionKey } = call.origin;
    await enter(call.parts, call.origin);
    if (!agent.session(sessionKey).campaignPrivate) {
      await agent.compact(sessionKey, { keepTurns: 0, signal }).catch((error) => {
        signal.throwIfAborted();
        onWarning(`The conversation was not summarised for memory: ${error.message}`);
      });
    }
    await agent.reset(sessionKey);
    if (goals.read().some((goal) => goal.sessionKey === sessionKey)) await setGoal(goals, sessionKey);
    await mcp.closeSession(sessionKey);
    return "This is a new conversation. The old one stays on disk.";
  });

function status({ parts: { agent, models, goals, jobs, rightsOf }, origin, work }: Call): string {
  const { sessionKey, principal } = origin;
  const session = agent.session(sessionKey);
  const model = models.of(sessionKey);
  const goal = goalOf(goals, session);
  return [
    `Model: ${model.id} (${model.provider})`,
    `Session: ${sessionKey}, ${session.messages.length} messages in view${work.busy(sessionKey) ? ", at work" : ""}`,
    `You are: ${principal}, ${rightsOf(origin).owner ? "an owner" : "a guest"}`,
    session.binding && `Campaign: ${session.binding.campaign_id}`,
    goal && `Goal: ${goal.blocked ? "blocked" : "active"}`,
    `Jobs: ${jobs.read().filter((job) => job.origin.sessionKey === sessionKey).length}`,
  ]
    .filter(Boolean)
    .join("\n");
}

const COMMANDS: Record<string, Command> = {
  new: { summary: "start a new conversation", run: startAfresh },
  stop: {
    summary: "stop this chat's turn and subagents",
    run: ({ work, origin }) => (work.stop(origin.sessionKey) ? "Stopping." : "Nothing is running."),
  },
  status: { summary: "show the model and the session", run: status },
  model: {
    summary: "show the model presets, or choose the one with this name for this chat",
    operator: true,
    run: ({ parts, origin, words }) => parts.models.command(origin.sessionKey, words.join(" ")),
  },
  dream: {
    summary: "fold new summaries into the memory files",
    operator: true,
    run: (call) =>
      inTurn(call, async (signal) => {
        const { read, change } = await dreamOnce(call.parts, signal);
        if (change) return `${describeChange(change)}\n/dream-undo takes it back.`;
        return read > 0
          ? "Dream found nothing to keep."
          : "There is nothing new to dream about. /new sums up a chat.";
      }),
  },
  "dream-log": {
    summary: "show Dream's latest changes, or the one with this id",
    operator: true,
    async run({ parts, words: [id] }) {
      const all = await withMemory(parts, parts.setup.workspace, ({ versions }) => versions.list());
      const changes = all.filter((change) => !id || change.id === id);
      return changes.slice(0, 5).map(describeChange).join("\n\n") || "There is no such change.";
    },
  },
  "dream-undo": {
    summary: "take back the latest dream, or the change with this id",
    operator: true,
    async run({ parts, words: [id] }) {
      const change = await withMemory(parts, parts.setup.workspace, ({ versions }) => versions.undo(id));
      return change ? describeChange(change) : "There is no such change to take back.";
    },
  },
  pairing: {
    summary: "list senders who ask to be let in; approve CODE, deny CODE, revoke CHANNEL ID",
    operator: true,
    run: ({ parts, words }) => managePairing(parts.setup, words),
  },
  help: {
    summary: "show these commands",
    run: (call) =>
      Object.entries(COMMANDS)
        .filter(([, command]) => mayUse(command, call))
        .map(([name, { summary }]) => `/${name}: ${summary}`)
        .join("\n"),
  },
};

const ALIASES = new Map([["dream-restore", "dream-undo"]]);

const mayUse = ({ operator }: Command, { parts, origin }: Omit<Call, "words">) =>
  !operator || !parts.rightsOf(origin).confined;

/** Any other text that starts with a slash, such as a path, is a message. */
export function readCommand(text: string) {
  const [, typed = "", rest = ""] = /^\/([\w-]+)(?:@\w+)?(?:\s+(.*))?$/.exec(text.trim()) ?? [];
  const spelt = typed.toLowerCase().replaceAll("_", "-");
  const name = ALIASES.get(spelt) ?? spelt;
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) return undefined;
  return {
    name,
    run: async (call: Omit<Call, "words">) =>
      mayUse(command, call)
        ? command.run({ ...call, words: rest.split(/\s+/).filter(Boolean) })
        : `Only an operator or owner can use /${name}, in a direct chat.`,
  };
}
