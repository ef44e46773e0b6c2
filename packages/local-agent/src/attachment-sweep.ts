import { lstat, readdir, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import type { Setup } from "./config.js";

const DAY_MS = 86_400_000;
const MAX_BYTES_IN_A_CHAT = 2 ** 30;

const namesIn = (folder: string) => readdir(folder).catch(() => []);

async function sweep(folder: string, before: number): Promise<void> {
  const files = [];
  for (const name of await namesIn(folder)) {
    const stats = await lstat(join(folder, name)).catch(() => undefined);
    if (stats?.isFile()) files.push({ path: join(folder, name), at: stats.mtimeMs, size: stats.size });
  }
  let bytes = 0;
  for (const { path, at, size } of files.sort((a, b) => b.at - a.at)) {
    bytes += size;
    if (at < before || bytes > MAX_BYTES_IN_A_CHAT) await rm(path, { force: true });
  }
  if (files.length > 0 && files.every(({ at }) => at < before)) await rmdir(folder).catch(() => {});
}

/** Removes the files that people sent, once they are old or their chat has too many. */
export async function sweepAttachments({ workspace, privateDir, config }: Setup): Promise<void> {
  const days = config.agents.defaults.keepAttachmentsDays;
  if (days === 0) return;
  const inboxes = join(workspace, "sessions", "files");
  const folders = (await namesIn(inboxes)).map((name) => join(inboxes, name));
  for (const folder of [...folders, join(privateDir, "chats", "images")])
    await sweep(folder, Date.now() - days * DAY_MS);
}
