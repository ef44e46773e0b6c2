/** One thing on the dashboard's chat page. A later entry with the same id replaces it. */
export type ChatEntry = { id: string } & (
  | { kind: "user"; text: string /** Its turn was stopped, or failed. */; unanswered?: boolean }
  | { kind: "assistant" | "notice" | "problem"; text: string }
  | {
      kind: "tool";
      name: string;
      input: string;
      status: "running" | "done" | "failed" | "refused";
      output?: string;
    }
  | {
      kind: "media";
      name: string;
      mimeType: string;
      caption?: string /** The user sent it. */;
      own?: boolean;
    }
  | { kind: "approval"; approvalId: string; outcome?: string }
);

/** `GET /agent/events?chat=&limit=` starts with a snapshot. `more`: there are earlier entries. */
export type ChatEvent =
  | { type: "snapshot"; entries: ChatEntry[]; more: boolean; busy: boolean }
  | { type: "entry"; entry: ChatEntry }
  | { type: "text"; id: string; delta: string }
  | { type: "busy"; busy: boolean };

/** `GET /agent/chats`, newest first. */
export interface ChatList {
  model: string;
  chats: string[];
  /** How each began, by its name. */
  titles: Record<string, string>;
}
