import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inboxOf } from "./places.js";
import { imageType, withAudioExtension } from "./reading/media-types.js";
import type { Incoming } from "./types.js";

const MAX_FILES = 10;
export const MAX_IMAGE_BYTES = 5 * 2 ** 20;
export const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

export interface SentFile {
  name: string;
  mimeType: string;
  read(): Uint8Array | Promise<Uint8Array>;
}

/** Shows the model the images that a person sent, and tells it where their other files are. */
export async function withFiles(
  workspace: string,
  sessionKey: string,
  text: string,
  files: readonly SentFile[],
): Promise<Pick<Incoming, "text" | "images">> {
  if (files.length > MAX_FILES) throw new Error(`A message may have ${MAX_FILES} files.`);
  const images: NonNullable<Incoming["images"]> = [];
  const lines = [text];
  for (const { name, mimeType, read } of files) {
    const bytes = Buffer.from(await read());
    const mediaType = imageType(bytes) ?? mimeType;
    if (IMAGE_TYPE.test(mediaType) && bytes.length <= MAX_IMAGE_BYTES) {
      images.push({ mediaType, data: bytes.toString("base64") });
      lines.push("[An image is attached.]");
      continue;
    }
    const folder = inboxOf(workspace, sessionKey);
    const path = join(
      folder,
      `${randomBytes(3).toString("hex")}-${withAudioExtension(name, mimeType)
        .replace(/[^\p{L}\p{N}.-]+/gu, "_")
        .slice(-60)}`,
    );
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(path, bytes, { mode: 0o600, flag: "wx" });
    lines.push(`[A file is attached: ${path}]`);
  }
  return { text: lines.filter(Boolean).join("\n"), images: images.length > 0 ? images : undefined };
}

/** The files that `withFiles` named in a message. */
export const attachedPaths = (text: string): string[] =>
  [...new Set(text.match(/(?<=\[A file is attached: )[^\n]{1,1000}(?=\]$)/gm))].slice(-MAX_FILES);
