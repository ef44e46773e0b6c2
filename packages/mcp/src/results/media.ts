import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { sha256 } from "@clawsentry/common/crypto";
import { writeWhole } from "@clawsentry/common/files";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { findNested, isText } from "../json.js";

export interface HostMedia {
  path: string;
  mime_type: string;
  caption: string;
  alt_text: string;
  attachment_role: string;
  audience_projection: string | null;
  /** SHA-256, in hex. */
  checksum: string;
  fallback_text: string;
}

const MAX_MEDIA_BYTES = 32 * 1024 * 1024;
const MAX_ATTACHMENTS = 32;
const OPAQUE = "application/octet-stream";
/** Anything else is saved as `.bin`, so that no server chooses a name that would run. */
const EXTENSIONS: Record<string, string> = {
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/gif": "gif",
  "image/webp": "webp",
  "audio/mpeg": "mp3",
  "audio/wav": "wav",
  "audio/ogg": "ogg",
  "application/pdf": "pdf",
};

export function attachmentOf(block: ContentBlock): { base64: string; type: string } | undefined {
  const typed = (base64: string, declared = "") => ({
    base64,
    type: /^\w{1,60}\/\w[\w.+-]{0,120}/.exec(declared.trim())?.[0].toLowerCase() ?? OPAQUE,
  });
  if (block.type === "image" || block.type === "audio") return typed(block.data, block.mimeType);
  if (block.type === "resource" && "blob" in block.resource)
    return typed(block.resource.blob, block.resource.mimeType);
  return undefined;
}

async function save(directory: string, name: string, bytes: Buffer): Promise<string> {
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const path = resolve(directory, name);
  writeWhole(path, bytes, { mode: 0o600 });
  return path;
}

/** Saves a result's images, audio and blobs. `notes` tell the model of any that nobody will get. */
export async function saveMedia(result: CallToolResult, directory: string | undefined, shared: boolean) {
  const media: HostMedia[] = [];
  const notes = new Set<string>();
  const attachments = result.content.flatMap((block) => attachmentOf(block) ?? []);
  if (directory === undefined || attachments.length === 0) return { media, notes };

  const described = (key: string, limit: number) =>
    [...(findNested(result.structuredContent, key, isText) ?? "").trim().slice(0, 2 * limit)]
      .slice(0, limit)
      .join("");
  const projection = described("audience_projection", 100);
  if (shared && projection !== "" && projection !== "party_public") {
    return {
      media,
      notes: notes.add("The media is not for everyone in this conversation, so it was withheld."),
    };
  }

  if (attachments.length > MAX_ATTACHMENTS)
    notes.add(`Only the first ${MAX_ATTACHMENTS} attachments were kept.`);
  for (const { base64, type } of attachments.slice(0, MAX_ATTACHMENTS)) {
    if (Buffer.byteLength(base64, "base64") > MAX_MEDIA_BYTES) {
      notes.add("An attachment over 32 MiB was dropped.");
      continue;
    }
    const bytes = Buffer.from(base64, "base64");
    const checksum = sha256(bytes);
    const role = type.startsWith("audio/") ? "audio" : projection ? "combat_grid" : "image";
    try {
      media.push({
        path: await save(directory, `${checksum}.${EXTENSIONS[type] ?? "bin"}`, bytes),
        mime_type: type,
        caption: described("suggested_caption", 1024),
        alt_text: described("alt_text", 2048),
        attachment_role: described("attachment_role", 100) || role,
        audience_projection: projection || null,
        checksum,
        fallback_text:
          described("fallback_text", 512) || described("alt_text", 512) || `[${type} attachment]`,
      });
    } catch (error) {
      notes.add(`An attachment could not be saved (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  return { media, notes };
}
