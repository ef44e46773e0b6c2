import { extname } from "node:path";

const IMAGE_STARTS: [type: string, hex: RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
];

/** By content: a provider refuses an image whose stated type is wrong. */
export function imageType(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 12);
  return IMAGE_STARTS.find(([, pattern]) => pattern.test(start))?.[0];
}

/** The audio that providers transcribe: an extension, its type, and the type's other names. */
const AUDIO: [extension: string, type: string, ...others: string[]][] = [
  [".ogg", "audio/ogg", "audio/opus"],
  [".oga", "audio/ogg"],
  [".opus", "audio/ogg"],
  [".mp3", "audio/mpeg", "audio/mp3"],
  [".m4a", "audio/mp4", "audio/m4a", "audio/x-m4a"],
  [".wav", "audio/wav", "audio/x-wav", "audio/wave"],
  [".flac", "audio/flac", "audio/x-flac"],
  [".weba", "audio/webm"],
];

export const audioType = (path: string) =>
  AUDIO.find(([extension]) => extension === extname(path).toLowerCase())?.[1];

/** A voice note often comes with a type and no name. */
export function withAudioExtension(name: string, mimeType: string): string {
  const bare = mimeType.toLowerCase().split(";")[0]?.trim() ?? "";
  return audioType(name) ? name : name + (AUDIO.find((row) => row.includes(bare))?.[0] ?? "");
}
