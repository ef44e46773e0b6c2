/** The little that we use of Baileys. It holds GPL code, so this package never installs it, even for its types. */
export interface Baileys {
  makeWASocket(options: {
    auth: never;
    logger: never;
    waWebSocketUrl?: string;
    markOnlineOnConnect: boolean;
    version?: Version;
  }): Socket;
  /** After a failure it gives the built-in version, which is not the latest. */
  fetchLatestWaWebVersion(options: { signal: AbortSignal }): Promise<{ version: Version; isLatest: boolean }>;
  useMultiFileAuthState(folder: string): Promise<{ state: unknown; saveCreds(): Promise<void> }>;
  normalizeMessageContent(content: never): Content | undefined;
  downloadContentFromMessage(
    file: Pick<Part, "mediaKey" | "directPath">,
    kind: Kind,
  ): Promise<AsyncIterable<Uint8Array>>;
}

export type Version = [number, number, number];

type Maybe<Value> = Value | null | undefined;

export type Kind = "image" | "video" | "audio" | "document";

export interface Part {
  mediaKey?: Maybe<Uint8Array>;
  directPath?: Maybe<string>;
  text?: Maybe<string>;
  caption?: Maybe<string>;
  mimetype?: Maybe<string>;
  fileName?: Maybe<string>;
  contextInfo?: Maybe<{ mentionedJid?: Maybe<string[]>; participant?: Maybe<string> }>;
}

export type Content = { conversation?: Maybe<string> } & {
  [Name in Kind | "extendedText" as `${Name}Message`]?: Maybe<Part>;
};

export interface Received {
  key: {
    [Name in "id" | "remoteJid" | "remoteJidAlt" | "participant" | "participantAlt"]?: Maybe<string>;
  } & {
    fromMe?: Maybe<boolean>;
  };
  pushName?: Maybe<string>;
  message?: unknown;
}

interface Events {
  "creds.update": unknown;
  "connection.update": { connection?: string; qr?: string; lastDisconnect?: { error?: Error } };
  "messages.upsert": { messages: Received[] };
}

export interface Socket {
  user?: { id: string; lid?: string };
  ev: { on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void };
  sendMessage(jid: string, content: never): Promise<Received | undefined>;
  sendPresenceUpdate(presence: "composing" | "paused", jid: string): Promise<void>;
  requestPairingCode(phoneNumber: string): Promise<string>;
  end(error: undefined): unknown;
}
