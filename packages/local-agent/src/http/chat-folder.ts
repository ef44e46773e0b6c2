import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Incoming } from "../types.js";
import { type Sent, titleOf } from "./chat-file.js";
import type { ChatList } from "./chat-wire.js";

const LOG = ".jsonl";

/** Where the chat page's logs are, and the images that its user sent. */
export class ChatFolder {
  private readonly titles = new Map<string, string>();

  constructor(private readonly path: string) {}

  logOf(name: string): string {
    return join(this.path, name + LOG);
  }

  /** Every chat in which anything was said, whether or not the model answered. */
  async list(): Promise<Omit<ChatList, "model">> {
    const files = await readdir(this.path).catch(() => []);
    const found = [];
    for (const name of files.flatMap((file) => (file.endsWith(LOG) ? file.slice(0, -LOG.length) : []))) {
      const title = this.titles.get(name) ?? (await titleOf(this.logOf(name)));
      if (title && !title.startsWith("/")) this.titles.set(name, title);
      found.push({ name, title: title || name, at: (await stat(this.logOf(name))).mtimeMs });
    }
    found.sort((a, b) => b.at - a.at);
    return {
      chats: found.map(({ name }) => name),
      titles: Object.fromEntries(found.map(({ name, title }) => [name, title])),
    };
  }

  async keepImage(bytes: Uint8Array): Promise<string> {
    const folder = join(this.path, "images");
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const path = join(folder, randomUUID());
    await writeFile(path, bytes, { mode: 0o600, flag: "wx" });
    return path;
  }
}

/** A kept message, as the model is given it. */
export async function asSaid({ text, images }: Sent): Promise<Pick<Incoming, "text" | "images">> {
  const read = images.map(async ({ mediaType, path }) => ({
    mediaType,
    data: await readFile(path, "base64"),
  }));
  return { text, images: images.length > 0 ? await Promise.all(read) : undefined };
}
