import type { Attachment, Channel, Media } from "../contract.js";

const MIME_TYPES: Record<string, string> = {
  amr: "audio/amr",
  gif: "image/gif",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  mp3: "audio/mpeg",
  mp4: "video/mp4",
  ogg: "audio/ogg",
  pdf: "application/pdf",
  png: "image/png",
  txt: "text/plain",
  webp: "image/webp",
};

const NAMES: Record<string, string> = {
  image: "image.jpg",
  picture: "image.jpg",
  video: "video.mp4",
  media: "video.mp4",
};

/** For platforms that say only what kind of thing was sent. */
export const nameFor = (kind: string): string => NAMES[kind] ?? kind;

export function attachment(
  name: string,
  mimeType: string | null | undefined,
  read: Attachment["read"],
): Attachment {
  const extension = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  const byName = Object.hasOwn(MIME_TYPES, extension) ? MIME_TYPES[extension] : undefined;
  return {
    name,
    mimeType: (mimeType?.includes("/") && mimeType) || byName || "application/octet-stream",
    read,
  };
}

/** Every platform shows these in place. Anything else is sent as a file. */
export const isPicture = ({ mimeType, asFile }: Media): boolean =>
  !asFile && (mimeType === "image/png" || mimeType === "image/jpeg");

/** Throws for a file that the platform would refuse. */
export function withinLimits(media: Media, { mediaLimits: limits }: Channel): Media {
  const mebibytes = media.bytes.length / 2 ** 20;
  if (!limits || (isPicture(media) && mebibytes <= limits.picture)) return media;
  if (mebibytes > limits.file) throw new Error(`${media.name} is over the platform's ${limits.file} MiB`);
  return { ...media, asFile: true };
}

export const bufferOf = ({ bytes }: Media): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
