import type { Access, ChannelsConfig } from "../config.js";
import type { Address, Channel, ChannelServices, Incoming, Media, Outgoing } from "../contract.js";
import type { Pairing } from "./pairing.js";

/** An address on a named channel. It is plain data, and can be stored. */
export interface Target extends Address {
  channel: string;
}

export interface Content extends Partial<Omit<Outgoing, "styled">> {
  /** `text` is Markdown, to be shown in the platform's own styles. */
  markdown?: boolean;
  media?: readonly Media[];
}

/** One delivered part of a text. */
export interface Sent {
  id?: string;
  text: string;
}

/** Its text is Markdown. */
export interface ReplyStream {
  /** Never throws and never waits. Where a channel cannot edit, nothing is shown before the end. */
  write(delta: string): void;
  /** Delivers the whole reply. A `text` here replaces what was written. */
  end(content?: Pick<Content, "text" | "media">): Promise<void>;
}

export interface Message extends Incoming, Target {
  /** `<channel>:user:<sender id>`, escaped so that distinct senders never share one. */
  principal: string;
  /** `<channel>:<chat id>`, and the thread if there is one. A group shares it. */
  sessionKey: string;
  /** The sender is one of this channel's `operators`. */
  operator: boolean;
  /** Answers in the same chat and thread. In a group it mentions the sender. */
  reply(content: string | Content): Promise<void>;
  stream(): ReplyStream;
}

/** Gives the message to pass on, or nothing to keep it. */
export type Interceptor = (message: Message, admitted: boolean) => Message | undefined;

export interface ChannelStatus {
  channel: string;
  /** `failed` is final: the set-up must be mended. */
  state: "connecting" | "connected" | "failed" | "closed";
  problem?: string;
}

export interface Timing {
  /** The first wait after a lost connection or a rate limit that names none. It doubles up to 60 times this. */
  backoffMs: number;
  /** Between two edits of a streamed reply. */
  editIntervalMs: number;
  /** How long a message waits for its channel to connect. */
  connectWaitMs: number;
}

export interface HubOptions {
  /** The output of `channelsSchema`. */
  config: ChannelsConfig;
  /** Adapters of your own, by name. */
  custom?: Record<string, Partial<Access> & { open(services: ChannelServices): Promise<Channel> }>;
  /** For `pairing.json`, cursors and logins. */
  stateDir: string;
  /** Gets each admitted message as it arrives. Store it before the first `await`, and no crash can lose it. */
  onMessage?(message: Message): Promise<void> | void;
  onWarning?(message: string): void;
  timing?: Partial<Timing>;
}

export interface Hub {
  /** Splits, keeps order and waits out rate limits. Rejects, naming the cause, when it cannot deliver. */
  send(to: Target, content: string | Content): Promise<Sent[]>;
  /** Replaces one part. False where the channel cannot edit. */
  edit(to: Target, id: string, text: string): Promise<boolean>;
  stream(to: Target): ReplyStream;
  /** Shows that a reply is being made, where the platform can. Returns a function that ends it. */
  typing(to: Target): () => void;
  /** Sees each message before `onMessage` does. Returns a function that undoes it. */
  intercept(interceptor: Interceptor): () => void;
  /** Whether a message from this sender would be heard now. */
  admits(channel: string, senderId: string): Promise<boolean>;
  /** Where approvals go on one channel. */
  approvalTargets(channel: string): Promise<Target[]>;
  /** The channels that have operators. */
  readonly operated: readonly string[];
  readonly pairing: Pairing;
  readonly stateDir: string;
  status(): ChannelStatus[];
  /** Returns a function that undoes it. */
  onStatus(listener: (status: ChannelStatus) => void): () => void;
  /** Resolves once each channel has connected, or has failed its first try. */
  started(): Promise<ChannelStatus[]>;
  warn(message: string): void;
  close(): Promise<void>;
}
