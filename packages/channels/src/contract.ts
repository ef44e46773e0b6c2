import type { Block } from "./text/blocks.js";

/** A place to send to. Both ids are the adapter's own, and mean nothing elsewhere. */
export interface Address {
  chat: string;
  thread?: string;
}

export interface Sender {
  /** Vouched for by the platform. Never a name, or anything else that the sender can choose. */
  id: string;
  /** For display only. */
  name?: string;
}

export interface Media {
  name: string;
  mimeType: string;
  bytes: Uint8Array;
  /** Sends a picture as a file. */
  asFile?: boolean;
}

/** Nothing is downloaded until it is read, so a stranger's file costs nothing. */
export interface Attachment {
  /** As the sender wrote it: never use it as a path. */
  name: string;
  mimeType: string;
  read(): Promise<Uint8Array>;
}

export interface Incoming extends Address {
  /** The same for a redelivery, and unique within the chat. */
  id: string;
  group: boolean;
  sender: Sender;
  /** Without the mention of the bot. */
  text: string;
  attachments: Attachment[];
  /** The message names the bot, or answers it. */
  mentioned: boolean;
  /** This is a press of a button, and `text` is that button's `reply`. */
  pressed?: boolean;
}

export interface Button {
  label: string;
  /** What a press says, as if it had been typed. At most 64 bytes. */
  reply: string;
  /** Stands for the button where there are only reactions. */
  emoji: string;
}

export type Style = "bold" | "italic" | "strike" | "code";

/** Literal text in one style. One that has a style lies within a line. */
export interface Span {
  text: string;
  styles: readonly Style[];
}

export type StyledBlock = Block & { spans: readonly Span[] };

export interface Outgoing {
  /** Shown literally, except that fenced code is shown as code. It is within the channel's limit. */
  text: string;
  /** `text` again, with the styles that its Markdown had. An adapter may ignore it. */
  styled?: readonly StyledBlock[];
  /** The one person to notify. */
  mention?: Sender;
  /** Left out where the platform has none. */
  buttons?: readonly Button[];
}

export interface Listener {
  /** Messages can be sent and received from now on. */
  ready(): void;
  message(message: Incoming): void;
  /** Aborted when this connection is no longer wanted, or has ended. */
  signal: AbortSignal;
}

/** One platform's wire protocol, and no more: the hub does access, splitting, waiting and reconnecting. */
export interface Channel {
  /** The most text in one message, by `measure`. */
  limit: number;
  /** UTF-16 units by default. A text may not measure more than the sum of its pieces. */
  measure?(text: string): number;
  /** How often one message may be edited. */
  maxEdits?: number;
  /** Markdown is passed on as it was written, for clients that render it themselves. */
  takesMarkdown?: boolean;
  /** The largest that the platform takes, in MiB. A larger picture is sent as a file. */
  mediaLimits?: { picture: number; file: number };
  /** Runs one connection, and settles when it has ended. */
  listen(listener: Listener): Promise<void>;
  /** Gives the message's id, if it can be edited. */
  send(to: Address, message: Outgoing): Promise<string | undefined>;
  sendMedia(to: Address, media: Media): Promise<void>;
  /** Replaces the text and the buttons. */
  edit?(to: Address, id: string, message: Outgoing): Promise<void>;
  /** Called every 4 seconds while a reply is being made, and then once with `false`. `messageId` is what it answers. */
  typing?(to: Address, active: boolean, messageId?: string): Promise<unknown>;
  /** The chat between the bot and one person. */
  directChat(senderId: string): Promise<string>;
}

export interface ChannelServices {
  /** This channel's private folder, for cursors and logins. It may not exist yet. */
  folder: string;
  /** Tells whoever runs the program. */
  warn(message: string): void;
}

export type OpenChannel<Config> = (config: Config, services: ChannelServices) => Promise<Channel>;

/** The platform refused for now, and did nothing. The hub waits and tries again. */
export class RateLimited extends Error {
  override readonly name = "RateLimited";

  constructor(readonly retryAfterMs?: number) {
    super("the platform's rate limit was reached");
  }
}

/** Trying again cannot help: an SDK is missing, or the credentials are refused. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}
