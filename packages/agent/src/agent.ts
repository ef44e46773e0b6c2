import { KeyedQueue } from "@clawsentry/common/queue";
import { DEFAULT_LIMITS } from "./limits.js";
import { Session } from "./session/session.js";
import { SessionStore } from "./session/store.js";
import { compactSession } from "./turn/compaction.js";
import { runTurn } from "./turn/turn.js";
import { turnStarts } from "./turn/window.js";
import type { Agent, AgentOptions } from "./types.js";

export function createAgent(options: AgentOptions): Agent {
  if (typeof options.guard?.check !== "function") throw new TypeError("An agent needs a guard.");
  const settings = { ...options, limits: { ...DEFAULT_LIMITS, ...options.limits } };
  const store = new SessionStore(options);
  const queue = new KeyedQueue();

  return {
    runTurn(request) {
      const { sessionKey: key, ephemeral, signal } = request;
      if (!ephemeral) return queue.run(key, () => runTurn(settings, store.open(key), request), signal);
      const session = new Session(key);
      session.binding = ephemeral.binding;
      return runTurn({ ...settings, onSummary: undefined }, session, request);
    },
    session: (key) => store.open(key),
    sessions: (prefix) => store.list(prefix),
    transcript: (key, limit = 200) => store.transcript(key, limit),
    compact(key, { keepTurns = 2, signal } = {}) {
      const work = async () => {
        const session = store.open(key);
        const starts = turnStarts(session.messages);
        if (starts.length <= keepTurns) return false;
        const count = starts[starts.length - keepTurns] ?? session.messages.length;
        await compactSession(session, count, { ...settings, signal });
        return true;
      };
      return queue.run(key, work, signal);
    },
    reset: (key, binding, { messages, summary } = { messages: [] }) =>
      queue.run(key, () => {
        const base = { cause: "reset" as const, messages: [...messages], summary };
        store.open(key).append({ turn: undefined, binding, messages: [], base });
      }),
  };
}
