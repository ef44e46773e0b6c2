import { roleOf } from "@clawsentry/effects";
import { redact } from "@clawsentry/effects/secrets";
import { Pace } from "../pace.js";
import { type Entry, type FileEntry, GAP_REASONS, type Snapshot } from "../store/entry.js";
import { readSmallFile } from "../store/objects.js";
import { type Change, gitFolderOf, isOfFile } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { fromGit } from "./content.js";

const MAX_FILES = 500;
const MAX_TEXT_BYTES = 512 * 1024;
/** All the text that one diff reads. */
const MAX_TOTAL_BYTES = 8 * 2 ** 20;
const MAX_EDITS = 2000;

export interface FileDiff {
  path: string;
  change: "added" | "modified" | "deleted";
  /** The hunks of a unified diff, with secrets redacted. */
  patch?: string;
  /** What lines cannot show, or why there are none. */
  note?: string;
}

const filesOf = ({ before, after }: Change): FileEntry[] =>
  [before, after].filter((entry) => entry?.kind === "file");

/** Why a change is not shown as lines, if it is not. */
function noteOn(change: Change): string | undefined {
  const { path, before, after } = change;
  const gap = [before, after].find((entry) => entry?.kind === "gap");
  if (gap) return `${gap === before ? "it was" : "the new version is"} not saved: ${GAP_REASONS[gap.why]}`;
  if (gitFolderOf(path)) return "a repository, with its commits";
  const role = roleOf(path.replaceAll("\\", "/"));
  if (role === "secret" || role === "key") return "it holds secrets, so its lines are not shown";
  return filesOf(change).some(({ size }) => size > MAX_TEXT_BYTES) ? "it is too big to show" : undefined;
}

async function patchOf(before: string, after: string): Promise<string> {
  const { structuredPatch } = await import("diff");
  const hunks = structuredPatch("", "", before, after, "", "", {
    context: 3,
    maxEditLength: MAX_EDITS,
  })?.hunks;
  if (hunks) {
    const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
      ...lines,
    ]);
    return lines.join("\n");
  }
  // Too different to be worth matching up.
  const [old = [], fresh = []] = [before, after].map((text) =>
    text ? text.replace(/\n$/, "").split("\n") : [],
  );
  const header = `@@ -${Math.min(1, old.length)},${old.length} +${Math.min(1, fresh.length)},${fresh.length} @@`;
  return [header, ...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)].join("\n");
}

/** The first 500 changed files, with deletions first. `total` counts them all. */
export async function diffsOf(store: Store, all: readonly Change[], snapshots: readonly Snapshot[]) {
  const { objects } = store;
  const rank = ({ before, after }: Change) => (after ? (before ? 1 : 2) : 0);
  const ofFiles = all.filter(isOfFile).sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  const changes = ofFiles.slice(0, MAX_FILES);
  let room = MAX_TOTAL_BYTES;
  const notes = changes.map((change) => {
    const note = noteOn(change);
    if (!note) room -= filesOf(change).reduce((sum, { size }) => sum + size, 0);
    return note ?? (room < 0 ? "the diff is too long to show it" : undefined);
  });
  const committed = new Map<string, Buffer>();
  const shown = changes.flatMap((change, at) => (notes[at] ? [] : filesOf(change)));
  for await (const { id, content } of fromGit(store, shown, snapshots)) committed.set(id, content);

  function contentOf(entry: Entry | undefined): Buffer | undefined {
    if (entry?.kind === "symlink") return Buffer.from(`a link to ${entry.target}\n`);
    if (entry?.kind !== "file") return Buffer.alloc(0);
    return objects.holds(entry) ? readSmallFile(objects.pathOf(entry.id)) : committed.get(entry.id);
  }

  async function describe({ before, after }: Change): Promise<Pick<FileDiff, "patch" | "note">> {
    const [was, is] = [contentOf(before), contentOf(after)];
    if (!was || !is) return { note: "its content is no longer kept" };
    const hasNewMode = before?.kind === "file" && after?.kind === "file" && before.mode !== after.mode;
    const note = hasNewMode ? `mode ${before.mode.toString(8)} became ${after.mode.toString(8)}` : undefined;
    if (was.equals(is)) return { note };
    if (was.includes(0) || is.includes(0)) return { note: "it is not text" };
    // Whole texts are redacted, since a hunk may hold only the middle of a key.
    const patch = await patchOf(redact(was.toString()), redact(is.toString()));
    return patch ? { patch, note } : { note: "only a secret in it changed" };
  }

  const pace = new Pace();
  const files: FileDiff[] = [];
  for (const [at, change] of changes.entries()) {
    const kind = (["deleted", "modified", "added"] as const)[rank(change)];
    files.push({
      path: change.path,
      change: kind,
      ...(notes[at] ? { note: notes[at] } : await describe(change)),
    });
    if (pace.needsRest) await pace.rest();
  }
  return { files, total: ofFiles.length };
}
