import { isUtf8 } from "node:buffer";
import { readdir, readFile, stat } from "node:fs/promises";
import * as v from "valibot";
import { MAX_IMAGE_BYTES } from "../attachments.js";
import { documentKind, documentText } from "../reading/documents.js";
import { imageType } from "../reading/media-types.js";
import { replaceFile } from "../stored.js";
import { count, defineTool, flag, words } from "./define.js";
import type { Fence } from "./fence.js";

export const MAX_FILE_BYTES = 32 * 2 ** 20;
const MAX_ENTRIES = 500;

export interface FileScope {
  fence: Fence;
  maxChars: number;
}

const path = words("Absolute, or relative to the workspace.");

/** Only a regular file: a device or a pipe might never end. */
export async function readBytes(file: string): Promise<Buffer> {
  const stats = await stat(file);
  if (!stats.isFile()) throw new Error(`${file} is not a file`);
  if (stats.size > MAX_FILE_BYTES) throw new Error(`${file} is over 32 MiB`);
  return readFile(file);
}

export const readFileTool = defineTool({
  name: "read_file",
  description:
    "Read a text, PDF or Word file, or look at an image. Each line comes after its number and a tab, which are not in the file.",
  input: { path, offset: count(1e9, "The first line, from 1."), limit: count(1e9, "How many lines.") },
  parallel: true,
  async run({ path, offset = 1, limit = 2000 }, context, { fence, maxChars }: FileScope) {
    const bytes = await readBytes(fence.admit(path, "read", context));
    const [mediaType, kind] = [imageType(bytes), documentKind(bytes)];
    if (mediaType) {
      if (bytes.length > MAX_IMAGE_BYTES) throw new Error(`${path} is an image of over 5 MiB`);
      return {
        content: `${path} is an image, which follows.`,
        images: [{ mediaType, data: bytes.toString("base64") }],
      };
    }
    if (!kind && bytes.includes(0)) throw new Error(`${path} is not UTF-8 text`);
    if (bytes.length === 0) return "(The file is empty.)";
    const text = kind ? await documentText(kind, bytes, context.signal) : new TextDecoder().decode(bytes);
    const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
    if (offset > lines.length) throw new Error(`${path} has only ${lines.length} lines`);
    const shown: string[] = [];
    let room = maxChars - 100;
    for (const line of lines.slice(offset - 1, offset - 1 + limit)) {
      const numbered = `${offset + shown.length}\t${line}`;
      room -= numbered.length + 1;
      if (room < 0 && shown.length > 0) break;
      shown.push(numbered);
    }
    const next = offset + shown.length;
    if (next <= lines.length) shown.push(`(${lines.length} lines in all. Go on with offset ${next}.)`);
    return shown.join("\n");
  },
});

export const writeInput = { path, content: words("The whole new text.") };

export const writeFileTool = defineTool({
  name: "write_file",
  description: "Create a file, with its folders, or replace one. To change a part, use edit_file.",
  input: writeInput,
  async run({ path, content }, context, { fence }: FileScope) {
    const file = fence.admit(path, "write", context);
    if ((await stat(file).catch(() => undefined))?.isFile() === false)
      throw new Error(`${path} is not a file`);
    await replaceFile(file, content);
    return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
  },
});

export const editInput = {
  path,
  old_text: v.pipe(words("Exactly as it stands in the file."), v.minLength(1)),
  new_text: words("What takes its place."),
  replace_all: flag("Replace each occurrence. Otherwise there must be just one."),
};

/** The model sees no carriage returns, so its text takes the file's line ends. */
export function edited(text: string, edit: { old_text: string; new_text: string; replace_all?: boolean }) {
  const asInFile = (part: string) => (text.includes("\r\n") ? part.replace(/\r?\n/g, "\r\n") : part);
  const exact = edit.old_text.includes("\n") && text.includes(edit.old_text);
  const parts = text.split(exact ? edit.old_text : asInFile(edit.old_text));
  if (parts.length === 1) throw new Error("old_text is not in the file; read the file again");
  if (parts.length > 2 && !edit.replace_all) {
    throw new Error(`old_text occurs ${parts.length - 1} times; give more of it, or set replace_all`);
  }
  return parts.join(asInFile(edit.new_text));
}

export const editFileTool = defineTool({
  name: "edit_file",
  description: "Replace a piece of text in a file.",
  input: editInput,
  async run(edit, context, { fence }: FileScope) {
    const file = fence.admit(edit.path, "write", context);
    const bytes = await readBytes(file);
    if (!isUtf8(bytes)) throw new Error(`${edit.path} is not UTF-8 text, and an edit would damage it`);
    await replaceFile(file, edited(bytes.toString(), edit));
    return `Edited ${edit.path}.`;
  },
});

export const listDirTool = defineTool({
  name: "list_dir",
  description: "List a folder. The names of folders end in a slash.",
  input: { path: v.optional(path) },
  parallel: true,
  async run({ path = "." }, context, { fence }: FileScope) {
    const entries = await readdir(fence.admit(path, "read", context), { withFileTypes: true });
    const names = entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : "")).sort();
    const rest = names.length > MAX_ENTRIES ? [`(and ${names.length - MAX_ENTRIES} more)`] : [];
    return [...names.slice(0, MAX_ENTRIES), ...rest].join("\n") || "(The folder is empty.)";
  },
});
