import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import type { CallRecord } from "@clawsentry/agent";
import { clip } from "@clawsentry/common";
import type { ApprovalView } from "@clawsentry/supervisor";
import type { LocalAgent } from "../local-agent.js";
import type { Outlet } from "../types.js";
import { appendChatLine, type ChatLine, lastEntries, newestFirst } from "./chat-file.js";
import type { ChatEntry, ChatEvent } from "./chat-wire.js";

const SHOWN_CHARS = 4000;
const OUTCOMES = {
  "allow-once": "Allowed once",
  "allow-session": "Allowed for the session",
  "allow-always": "Always allowed in this project",
  deny: "Denied",
  modify: "Rewritten",
};

/** The asking has ended, so one that is still open is about to be withdrawn. */
function outcomeOf({ approval_state, resolved_decision, withdrawn }: ApprovalView): string {
  if (approval_state === "timeout") return "Nobody answered in time";
  return resolved_decision && !withdrawn ? OUTCOMES[resolved_decision] : "The question was withdrawn";
}

const statusOf = ({ status, output }: CallRecord) =>
  status === "refused" ? "refused" : output.isError ? "failed" : "done";

/** What one chat of the dashboard shows. Unlike the model's context, it outlives compaction and context switches. */
export class ChatLog {
  readonly readers = new Set<(event: ChatEvent) => void>();
  private draft?: { id: string; kind: "assistant"; text: string };
  private readonly running = new Map<string, ChatEntry & { kind: "tool" }>();

  constructor(
    private readonly file: string,
    private readonly agent: Pick<LocalAgent, "conceal" | "oversight" | "onWarning">,
  ) {}

  snapshot(limit: number, busy: boolean): { entries: ChatEntry[]; more: boolean } {
    const { entries, more } = lastEntries(this.file, limit);
    const running = new Set([...this.running.values()].map(({ id }) => id));
    const current = (entry: ChatEntry): ChatEntry | [] => {
      if (entry.id === this.draft?.id) return this.draft;
      // What a killed process left unfinished has no end on disk.
      if (entry.kind === "assistant" && entry.text === "") return [];
      const cut = entry.kind === "tool" && entry.status === "running" && !running.has(entry.id);
      return cut ? { ...entry, status: "failed" } : entry;
    };
    const shown = entries.flatMap(current);
    const last = shown.at(-1);
    if (!busy && last?.kind === "user") last.unanswered = true;
    return { entries: shown, more };
  }

  /** The line with which an entry began. */
  find(id: string): ChatLine | undefined {
    for (const line of newestFirst(this.file)) if (line.entry.id === id && !line.again) return line;
    return undefined;
  }

  tell(event: ChatEvent): void {
    for (const reader of this.readers) reader(event);
  }

  say(kind: "notice" | "problem", text: string): void {
    this.put({ id: randomUUID(), kind, text });
  }

  readonly outlet: Outlet = {
    stream: (delta) => {
      if (!this.draft) {
        this.draft = { id: randomUUID(), kind: "assistant", text: "" };
        this.put(this.draft);
      }
      this.draft.text += delta;
      this.tell({ type: "text", id: this.draft.id, delta });
    },
    event: (event) => {
      if (event.type === "tool_start") this.startCall(event);
      if (event.type === "context_switch")
        this.say("notice", `Now in campaign ${event.binding.campaign_id}.`);
      if (event.type !== "tool_end") return;
      const { call } = event;
      const started = this.running.get(call.id) ?? this.startCall(call);
      this.running.delete(call.id);
      this.update({ ...started, status: statusOf(call), output: clip(call.output.content, SHOWN_CHARS) });
    },
    reply: (text) => {
      this.endDraft();
      if (!text.trim()) this.say("notice", "The model gave an empty reply.");
    },
    fail: (problem) => {
      this.endDraft();
      for (const call of this.running.values()) this.update({ ...call, status: "failed" });
      this.running.clear();
      this.say("problem", problem);
    },
    send: (text, attachments = []) => {
      if (text) this.say("notice", text);
      for (const { path, mimeType, caption } of attachments) {
        this.put({ id: randomUUID(), kind: "media", name: basename(path), mimeType, caption }, { path });
      }
    },
    // The page shows the gateway's own approval card, so the answer never passes through the agent.
    ask: ({ approval_id: approvalId }, signal) =>
      new Promise(() => {
        const entry = { id: randomUUID(), kind: "approval", approvalId } as const;
        this.put(entry);
        signal.addEventListener("abort", async () => {
          const approval = await this.agent.oversight.approval(approvalId).catch(() => undefined);
          if (approval) this.update({ ...entry, outcome: outcomeOf(approval) });
        });
      }),
  };

  private startCall({ id, name, input }: Pick<CallRecord, "id" | "name" | "input">) {
    this.endDraft();
    const shown = Object.entries(input ?? {}).map(
      ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
    const entry = {
      id: randomUUID(),
      kind: "tool",
      name,
      input: clip(shown.join("\n"), SHOWN_CHARS),
      status: "running",
    } as const;
    this.running.set(id, entry);
    this.put(entry);
    return entry;
  }

  private endDraft(): void {
    if (this.draft) this.update(this.draft);
    this.draft = undefined;
  }

  update(entry: ChatEntry): void {
    this.put(entry, { again: true });
  }

  put(entry: ChatEntry, more?: Omit<ChatLine, "entry">): void {
    this.tell({ type: "entry", entry });
    try {
      appendChatLine(this.file, { entry, ...more }, this.agent.conceal);
    } catch (error) {
      this.agent.onWarning(`The chat page's log was not saved: ${(error as Error).message}`);
    }
  }
}
