import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@clawsentry/common/crypto";
import { writeWhole } from "@clawsentry/common/files";
import * as v from "valibot";

export const MARKER_FILE = ".sagasmith-hosted-workspace.json";
export const MARKER_SCHEMA = "sagasmith.hosted-workspace/v1";
const MAX_ID_BYTES = 512;
const MAX_FILE_BYTES = 64 * 1024;

const Marker = v.object({
  schema: v.literal(MARKER_SCHEMA),
  workspace_id: v.string(),
  workspace: v.string(),
  owner: v.string(),
  status: v.picklist(["active", "terminated"]),
  created_at: v.number(),
  last_access_at: v.number(),
  terminated_at: v.nullish(v.number(), null),
});
export type Marker = v.InferOutput<typeof Marker>;

export const nowInSeconds = () => Date.now() / 1000;

export function checkWorkspaceId(id: string): void {
  if (!id || id !== id.trim() || /\p{Cc}/u.test(id) || Buffer.byteLength(id) > MAX_ID_BYTES) {
    throw new Error(
      `A workspace id has 1 to ${MAX_ID_BYTES} bytes, no control character and no space at either end.`,
    );
  }
}

export function ownerOf(realPath: string, id: string): string {
  const path = process.platform === "win32" ? realPath.toLowerCase() : realPath;
  const parts = ["sagasmith.hosted-workspace-owner/v1", path, id];
  return `workspace:${sha256(parts.join("\0"))}`;
}

/** A small regular file that fits `schema`. A link, or anything else, is `invalid`. */
export function readJsonFile<Schema extends v.GenericSchema>(schema: Schema, file: string) {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return "absent";
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return "invalid";
    return v.parse(schema, JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch {
    return "invalid";
  }
}

export function replaceJsonFile(file: string, value: object): void {
  writeWhole(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** A marker that names another folder was copied or moved here, and says nothing about this one. */
export function readMarker(workspace: string): Marker | "absent" | "invalid" {
  const marker = readJsonFile(Marker, join(workspace, MARKER_FILE));
  return typeof marker === "object" && marker.workspace !== workspace ? "invalid" : marker;
}

export function writeMarker(marker: Marker): void {
  replaceJsonFile(join(marker.workspace, MARKER_FILE), marker);
}
