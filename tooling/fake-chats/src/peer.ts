import { EventEmitter, once } from "node:events";

export type Person = "ann" | "bob";
export type Place = Person | "group";
export type Fault = "rate" | "error";

/** Whatever a client put on the wire. */
export type Json = ReturnType<typeof JSON.parse>;

export const SECRET = "the-right-secret-0123";
/** What every platform says when it is told to refuse. */
export const REFUSAL = "refused by the platform";

export interface File {
  name: string;
  bytes: Buffer;
}

export interface Said {
  /** Saying a number again is a redelivery. */
  number: number;
  from: Person;
  text: string;
  group?: boolean;
  mention?: boolean;
  thread?: boolean;
  /** A PNG's bytes. */
  image?: Buffer;
}

/** A message from the bot, as people see it. */
export interface Post {
  id: string;
  to: Place;
  /** After the platform has acted on any markup. Code has fences, with no language. */
  text: string;
  inThread?: boolean;
  /** Who was notified: a person, or "everyone". */
  pinged: string[];
  /** What is shown in bold. */
  bold?: string[];
  buttons: { label: string; value: string }[];
  file?: File;
  /** The file is shown in place. */
  picture?: boolean;
  edits: number;
}

export type Shown = Partial<Omit<Post, "id" | "to" | "edits">>;

/** The part of a fake platform that does not depend on its protocol. */
export class Room {
  readonly posts: Post[] = [];
  /** The answers to the coming sends. */
  readonly faults: Fault[] = [];
  /** Where the bot has been seen typing. */
  readonly typing: Place[] = [];
  /** The messages that bear a reaction of the bot's, and the threads that show its status. */
  readonly marked = new Set<string>();
  private readonly events = new EventEmitter();
  private taken = 0;
  private said = 0;

  constructor(readonly ids: Record<Place, string>) {}

  placeOf(id: unknown): Place {
    const place = (["ann", "bob", "group"] as const).find((name) => this.ids[name] === String(id));
    if (!place) throw new Error(`there is no chat ${id}`);
    return place;
  }

  post(to: unknown, shown: Shown): string {
    const id = String(700 + this.posts.length);
    this.posts.push({ id, to: this.placeOf(to), text: "", pinged: [], buttons: [], edits: 0, ...shown });
    this.events.emit("post");
    return id;
  }

  edit(id: unknown, shown: Shown): Post {
    const post = this.posts.find((known) => known.id === String(id));
    if (!post) throw new Error(`there is no message ${id}`);
    return Object.assign(post, { buttons: [], ...shown, edits: post.edits + 1 });
  }

  /** The test's side of the platform. */
  peer<Extra extends Wire>(wire: Extra) {
    return {
      ...wire,
      ids: this.ids,
      posts: this.posts,
      faults: this.faults,
      typing: this.typing,
      marked: this.marked,
      say: async (said: Partial<Said>) =>
        wire.deliver({ number: ++this.said, from: "ann", text: "", ...said }),
      press: async (post: Post, label: string, from: Person = "ann") => {
        const button = post.buttons.find((known) => known.label === label);
        if (!button || !wire.click) throw new Error(`there is no button ${label}`);
        await wire.click(post, button.value, from, ++this.said);
      },
      /** The first post that was not taken yet. */
      next: async (): Promise<Post> => {
        while (this.taken >= this.posts.length) await once(this.events, "post");
        return this.posts[this.taken++] as Post;
      },
    };
  }
}

export interface Wire {
  /** The channel's section of the config, without who is allowed. */
  config: Record<string, unknown>;
  /** Put over `config`, these make the platform refuse the bot. */
  wrongCredentials?: Record<string, unknown>;
  deliver(said: Said): unknown;
  click?(post: Post, value: string, from: Person, number: number): unknown;
  /** Cuts the bot's connection. */
  drop?(): void;
  /** Gets what the hub tells its user. */
  hear?(warning: string): void;
  close(): Promise<void>;
}

export type Peer = ReturnType<typeof Room.prototype.peer<Wire>>;

export const fenced = (code: string): string => `\`\`\`\n${code}\n\`\`\``;

/** Readers do not see a zero-width space. */
export const seen = (text: string): string => text.replaceAll("\u200b", "");

/** What is left of a text once Markdown has had its way with it. */
export function afterMarkdown(text: string): string {
  const pieces = text.split(/```[^\n]*\n([\s\S]*?)\n```/);
  const prose = (piece: string) => piece.replace(/\\([^a-zA-Z0-9\s])|\*\*|__|\|\||[<>`]|\]\([^)]*\)/g, "$1");
  return seen(pieces.map((piece, index) => (index % 2 ? fenced(piece) : prose(piece))).join(""));
}

export function afterHtml(html: string): Shown {
  const text = html
    .replace(/<pre><code>([\s\S]*?)<\/code><\/pre>/g, (_, code) => `\n${fenced(code)}\n`)
    .replaceAll("<br>", "\n")
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
  const bold = [...html.matchAll(/<strong>(.*?)<\/strong>/g)].map(([, words = ""]) => words);
  return { text: seen(text).trim(), bold };
}

/** What lies between unescaped pairs of asterisks. */
export const boldIn = (text: string): string[] =>
  [...text.matchAll(/(?<!\\)\*\*(\S.*?)\*\*/g)].map(([, words = ""]) => words);

/** Refuses a picture or a file that is over the platform's limit, in MiB. */
export function upload(file: File, picture: boolean, limits: { picture: number; file: number }): Shown {
  within(file.bytes.length, (picture ? limits.picture : limits.file) * 2 ** 20);
  return { file, picture };
}

export function within(size: number, limit: number): void {
  if (size > limit || size === 0) throw new Error(`a message of size ${size} is not within ${limit}`);
}
