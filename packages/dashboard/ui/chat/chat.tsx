import type { ChatList } from "@clawsentry/local-agent/chat";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "wouter-preact";
import { withQuery } from "../gateway/request.js";
import { useResource } from "../gateway/resource.js";
import { useQuery } from "../parts/filters.js";
import { Empty, Page } from "../parts/layout.js";
import { Prose, Text } from "../parts/text.js";
import "./chat.css";
import { Composer } from "./composer.js";
import { Entry } from "./entry.js";
import { plain } from "./markdown.js";
import { useChat } from "./use-chat.js";

const FIRST_CHAT = "main";
const LAST_CHAT = "clawsentry.chat";
const MORE_ENTRIES = 300;
const NEAR_END_PX = 80;

/** Keeps the newest entry in view as the list grows, unless the person has scrolled back. */
function useFollowing() {
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  useEffect(() => {
    const mounted = new AbortController();
    const page = document.documentElement;
    let lastTop = scrollY;
    const onScroll = () => {
      if (page.scrollHeight - innerHeight - scrollY < NEAR_END_PX) following.current = true;
      else if (scrollY < lastTop) following.current = false;
      lastTop = scrollY;
    };
    addEventListener("scroll", onScroll, { signal: mounted.signal });
    const growth = new ResizeObserver(() => following.current && scrollTo(0, page.scrollHeight));
    if (list.current) growth.observe(list.current);
    return () => [mounted.abort(), growth.disconnect()];
  }, []);
  return { list, following };
}

function Conversation({ chat, onReached }: { chat: string; onReached(): void }) {
  const [limit, setLimit] = useState<number>();
  const { entries, more, busy, problem } = useChat(chat, limit);
  const { list, following } = useFollowing();
  useEffect(onReached, [problem, busy, entries?.length === 0]);
  const showEarlier = () => {
    following.current = false;
    setLimit(Math.max(limit ?? 0, entries?.length ?? 0) + MORE_ENTRIES);
  };
  const lastAnswered = entries?.findLastIndex((entry) => entry.kind === "user" && !entry.unanswered) ?? -1;
  const follow = () => {
    following.current = true;
  };
  return (
    <div class="chat">
      {entries?.length === 0 && (
        <Empty title="Nothing has been said yet">
          The guard judges each tool call that the agent makes here.
        </Empty>
      )}
      {!entries && !problem && <p class="empty loading">Loading…</p>}
      {more && (
        <button type="button" class="more" onClick={showEarlier}>
          Show earlier messages
        </button>
      )}
      <ol aria-label="Conversation" ref={list}>
        {entries?.map((entry, index) => (
          <Entry key={entry.id} chat={chat} entry={entry} canRetry={!busy && index > lastAnswered} />
        ))}
      </ol>
      <div class="chat-foot">
        <p class={problem ? "problem" : "muted"} role="status">
          {problem ? <Prose>{problem}</Prose> : busy && "Working…"}
        </p>
        {entries && <Composer chat={chat} busy={busy} onSent={follow} />}
      </div>
    </div>
  );
}

export function Chat() {
  const [{ name: chat = sessionStorage.getItem(LAST_CHAT) ?? FIRST_CHAT }] = useQuery();
  useEffect(() => sessionStorage.setItem(LAST_CHAT, chat), [chat]);
  const [, navigate] = useLocation();
  const { data, refresh } = useResource<ChatList>("/agent/chats", { on: [] });
  const open = (name: string) => navigate(withQuery("/chat", { name }));
  const newName = () => new Date().toLocaleString("sv-SE").replace(/\D/g, "-");
  const tools = data && (
    <div class="filters">
      <span class="muted clipped chat-model">
        <Text>{data.model}</Text>
      </span>
      <select aria-label="Chat" value={chat} onChange={({ currentTarget }) => open(currentTarget.value)}>
        {[...new Set([chat, ...data.chats])].map((name) => (
          <option key={name} value={name}>
            {data.chats.includes(name) ? plain(data.titles[name] ?? name) : "New conversation"}
          </option>
        ))}
      </select>
      <button type="button" onClick={() => open(newName())}>
        New chat
      </button>
    </div>
  );
  return (
    <Page title="Chat" tools={tools}>
      <Conversation key={chat} chat={chat} onReached={refresh} />
    </Page>
  );
}
