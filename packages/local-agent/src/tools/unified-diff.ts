import { applyPatch, parsePatch, type StructuredPatch } from "diff";
import type { Change } from "./patch-format.js";

const NO_FILE = "/dev/null";
/** What the guard takes for the start of a file's changes, wherever it stands. */
const HEADER = /(?<=^|\n)--- ([^\n]*)\n\+\+\+ ([^\n]*)\n@@/g;
/** The library passes over these in silence. */
const BEYOND_TEXT =
  /^(?:(?:rename|copy) (?:from|to) |(?:old|new) mode |new file mode (?!100644)|Binary files |GIT binary patch)/m;
/** The guard takes a name as it stands, so it must need no unquoting or expanding. */
const PLAIN_NAME = /^(?![~\s]|file:)[^"\\$%*?\p{Cc}]*[^"\\$%*?\p{Cc}\s]$/iu;

function pathOf(header = "", parsed = ""): string {
  const name = header.split("\t")[0]?.trim();
  const path = parsed.replace(/^[ab]\//, "");
  if (name !== parsed.trim() || !PLAIN_NAME.test(path.trimEnd()))
    throw new Error(`${JSON.stringify(header)} is not a plain path; use the "*** Begin Patch" format`);
  return path.trimEnd();
}

function applied(text: string, file: StructuredPatch): string {
  const hasMark = file.hunks[0]?.lines.some((line) => /^[ -]\ufeff/.test(line));
  const mark = text.startsWith("\ufeff") && !hasMark ? "\ufeff" : "";
  const result = applyPatch(text.slice(mark.length), file);
  if (result === false) throw new Error("the diff's lines are not in it; read it again");
  return mark + result;
}

/** Refuses a diff in which the guard would find other files than the library does. */
export function parseUnifiedDiff(diff: string): Change[] {
  const headers = [...diff.matchAll(HEADER)];
  if (headers.length === 0)
    throw new Error('a patch is a unified diff, or starts with the line "*** Begin Patch"');
  const files = parsePatch(diff);
  if (
    files.length !== headers.length ||
    diff.split(/^diff --git /m).length - 1 > files.length ||
    BEYOND_TEXT.test(diff)
  )
    throw new Error(
      "a unified diff may only add, change or delete text, under one ---, +++ and @@ header for each file",
    );
  return files.map((file, at) => {
    const from = pathOf(headers[at]?.[1], file.oldFileName);
    const to = pathOf(headers[at]?.[2], file.newFileName);
    const action = to === NO_FILE ? "Delete" : from === NO_FILE ? "Add" : "Update";
    if (action === "Update" && from !== to)
      throw new Error(`to move ${from} to ${to}, use the "*** Begin Patch" format`);
    return { action, path: action === "Delete" ? from : to, hunks: [], edit: (text) => applied(text, file) };
  });
}
