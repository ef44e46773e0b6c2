import type { ChatEntry, ChatEvent } from "@clawsentry/local-agent/chat";
import { useEffect, useState } from "preact/hooks";
import { readEvents } from "../gateway/events.js";
import { pause } from "../gateway/pace.js";
import { send, withQuery } from "../gateway/request.js";

const RETRY_MS = 1500;

export interface ChatState {
  /** Undefined until the agent has answered. */
  entries?: readonly ChatEntry[];
  /** There are earlier entries. */
  more?: boolean;
  busy: boolean;
  /** Why the agent cannot be reached. */
  problem?: string;
}

function after(state: ChatState, event: ChatEvent): ChatState {
  const { entries = [] } = state;
  if (event.type === "snapshot") return { entries: event.entries, more: event.more, busy: event.busy };
  if (event.type === "busy") return { ...state, busy: event.busy };
  if (event.type === "text") {
    const grown = (entry: ChatEntry) =>
      entry.id === event.id && "text" in entry ? { ...entry, text: entry.text + event.delta } : entry;
    return { ...state, entries: entries.map(grown) };
  }
  const index = entries.findIndex(({ id }) => id === event.entry.id);
  const changed = (entry: ChatEntry, at: number) => (at === index ? event.entry : entry);
  return { ...state, entries: index < 0 ? [...entries, event.entry] : entries.map(changed) };
}

async function listen(path: string, signal: AbortSignal, onEvent: (event: ChatEvent) => void): Promise<void> {
  const { body } = await send(path, signal);
  if (body) await readEvents(body, ({ data }) => onEvent(JSON.parse(data)));
}

/** One chat, kept up to date. Each connection starts with its last `limit` entries, so a break loses nothing. */
export function useChat(chat: string, limit?: number): ChatState {
  const [state, setState] = useState<ChatState>({ busy: false });
  useEffect(() => {
    const mounted = new AbortController();
    const { signal } = mounted;
    const path = withQuery("/agent/events", { chat, limit });
    void (async () => {
      while (!signal.aborted) {
        const problem = await listen(path, signal, (event) => setState((old) => after(old, event))).then(
          () => "The agent has stopped.",
          (error: Error) => error.message,
        );
        if (signal.aborted) return;
        setState((old) => ({ ...old, busy: false, problem }));
        await pause(RETRY_MS);
      }
    })();
    return () => mounted.abort();
  }, [chat, limit]);
  return state;
}
