import { isUtf8 } from "node:buffer";
import { lstat, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { ToolContext } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import * as v from "valibot";
import { replaceFile } from "../stored.js";
import { defineTool, words } from "./define.js";
import type { Fence } from "./fence.js";
import { type FileScope, readBytes } from "./files.js";
import { type Change, parsePatch, patched } from "./patch-format.js";
import { parseUnifiedDiff } from "./unified-diff.js";

const MAX_PATCH_CHARS = 1_000_000;
const MAX_FILES = 200;

/** A file's text is absent where it does not exist. */
interface Step {
  file: string;
  before?: string;
  after?: string;
  mode?: number;
}

const statOf = (file: string) => lstat(file).catch(() => undefined);

async function stepsOf(
  { action, path, movedTo, hunks, edit }: Change,
  fence: Fence,
  context: ToolContext,
): Promise<Step[]> {
  async function vacant(given: string): Promise<string> {
    const file = fence.admit(given, "write", context);
    if (await statOf(file)) throw new Error(`${given} exists already`);
    return file;
  }
  if (action === "Add") {
    const lines = hunks.flatMap((hunk) => hunk.lines.map((line) => `${line.slice(1)}\n`));
    return [{ file: await vacant(path), after: edit?.("") ?? lines.join("") }];
  }
  const file = fence.admit(path, "write", context);
  // The fence gives a link's target, which is not what the guard judged to be removed.
  if (
    (action === "Delete" || movedTo) &&
    file !== join(fence.admit(dirname(path), "read", context), basename(path))
  ) {
    throw new Error("a link cannot be moved or deleted by a patch");
  }
  const bytes = await readBytes(file);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8 text");
  const old = { file, before: bytes.toString(), mode: (await statOf(file))?.mode };
  const after = edit?.(old.before) ?? patched(old.before, hunks);
  if (action === "Delete" && edit && /[^\ufeff]/.test(after))
    throw new Error("it holds more than the diff deletes");
  if (action === "Delete") return [old];
  return movedTo ? [{ file: await vacant(movedTo), after, mode: old.mode }, old] : [{ ...old, after }];
}

const put = ({ file, mode }: Step, text: string | undefined) =>
  text === undefined ? rm(file) : replaceFile(file, text, mode);

/** All of them, or else none. */
async function take(steps: readonly Step[]): Promise<void> {
  const taken: Step[] = [];
  try {
    for (const step of steps) {
      await put(step, step.after);
      taken.unshift(step);
    }
  } catch (error) {
    for (const step of taken) await put(step, step.before);
    throw error;
  }
}

export const applyPatchTool = defineTool({
  name: "apply_patch",
  description: "Add, change, move or delete several text files at once. All of it is done, or none.",
  input: {
    patch: v.pipe(
      words(
        [
          "A unified diff, or:",
          "*** Begin Patch",
          "*** Add File: new.txt",
          "+each line",
          "*** Update File: old.txt",
          "*** Move to: only-if-renamed.txt",
          "@@ a line above the change, if needed",
          " a line that stays",
          "-a line that goes",
          "+a line that comes",
          "*** Delete File: gone.txt",
          "*** End Patch",
        ].join("\n"),
      ),
      v.maxLength(MAX_PATCH_CHARS),
    ),
  },
  async run({ patch }, context, { fence }: FileScope) {
    const changes = patch.trimStart().startsWith("*** Begin Patch")
      ? parsePatch(patch)
      : parseUnifiedDiff(patch);
    if (changes.length > MAX_FILES) throw new Error(`a patch may name ${MAX_FILES} files`);
    const steps: Step[] = [];
    for (const change of changes) {
      const more = await stepsOf(change, fence, context).catch((error) => {
        throw new Error(`nothing was changed. ${change.path}: ${messageOf(error)}`);
      });
      if (more.some(({ file }) => steps.some((step) => step.file === file))) {
        throw new Error(`nothing was changed. ${change.path} is named twice; put its changes together`);
      }
      steps.push(...more);
    }
    context.signal.throwIfAborted();
    await take(steps);
    const done = { Add: "Added", Update: "Updated", Delete: "Deleted" };
    return changes
      .map(({ action, path, movedTo }) => `${done[action]} ${path}${movedTo ? `, as ${movedTo}` : ""}.`)
      .join("\n");
  },
});
