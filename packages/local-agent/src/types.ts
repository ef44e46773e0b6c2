import type { GuardAnswer, GuardRequest, TurnEvent, TurnRequest } from "@clawsentry/agent";
import type { Answer, ApprovalView } from "@clawsentry/supervisor";

/** Who is speaking, and where. It comes from the channel, never from a message's text. */
export interface Origin {
  channel: string;
  chatId: string;
  thread?: string;
  sessionKey: string;
  principal: string;
  /** The channel's own id for the sender, where it has an access list. */
  senderId?: string;
  /** Other people read this chat. */
  shared?: boolean;
  /** May answer approvals, so they are shown in this chat. */
  operator?: boolean;
}

export interface Attachment {
  path: string;
  mimeType: string;
  caption?: string;
}

/** The chat in which a turn's output appears. */
export interface Outlet {
  /** The reply, as it is written. */
  stream?(delta: string): void;
  event?(event: TurnEvent): void;
  /** The reply that ends a turn. What `stream` was given ends with it. */
  reply(text: string): unknown;
  /** Ends a turn that has no reply. */
  fail(problem: string): unknown;
  /** Anything else: a message from a tool, media, a command's answer. */
  send(text: string, attachments?: readonly Attachment[], form?: { markdown: boolean }): unknown;
  /** A turn has begun, or has ended. */
  typing?(active: boolean): void;
  /**
   * Puts a deferred call to a person. Resolves with their answer, or with nothing when they give none.
   * `signal` aborts when the approval is closed, by whomever.
   */
  ask?(approval: ApprovalView, signal: AbortSignal): Promise<Answer | undefined>;
}

export interface Incoming
  extends Pick<TurnRequest, "id" | "keepUnanswered" | "images" | "signal">,
    Pick<TurnRequest, "history" | "instructions" | "ephemeral"> {
  origin: Origin;
  text: string;
  outlet: Outlet;
  /** Called when its turn comes. It gives the message in full, once its files are fetched. */
  begin?(): Promise<Said>;
}

export type Said = Pick<Incoming, "text" | "images">;

export interface JudgedCall extends Pick<GuardRequest, "call" | "principal"> {
  /** Such as `local-agent` or `local-agent/cron`. */
  agentId: string;
  /** The call is kept to its sender's own folder, so the owner's files and lasting grants have no bearing on it. */
  confined?: boolean;
}

export interface Speaker extends Pick<JudgedCall, "agentId" | "principal"> {
  sessionId: string;
}

/** The guard, which records what it judges. A call is refused when any of these rejects. */
export interface Oversight {
  /** `hold`: nobody can be asked in the chat, so the call may wait for an operator who is watching. */
  judge(call: JudgedCall, hold: boolean): Promise<GuardAnswer>;
  observe(call: JudgedCall, output: string): Promise<unknown>;
  /** Hears the text that starts a turn, and who wrote it. */
  prompt(speaker: Speaker, text: string, author: "user" | "agent" | "guest"): Promise<unknown>;
  /** Hears the reply that ends a turn, whose question the next prompt may answer. */
  reply(speaker: Speaker, text: string): Promise<unknown>;
  /** Open or closed. */
  approval(id: string): Promise<ApprovalView | undefined>;
  /** The local agent's open ones. */
  approvals(): Promise<ApprovalView[]>;
  answer(id: string, answer: Answer): Promise<void>;
  /** Closes the approval of a call that will never run, and takes back an unused grant. */
  cancel(id: string, reason: string): Promise<void>;
}
