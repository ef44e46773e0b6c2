import { objectOrEmpty } from "@clawsentry/common";
import { LIMITS } from "../../limits.js";
import type { Machine } from "../../machine.js";
import { isWithin, parentOf } from "../../paths/resolve.js";
import { isKnown, parseJson, withoutMarks } from "../../text.js";
import type { Fields } from "../../tools/input.js";

export function isFile({ files }: Machine, path: string): boolean {
  return files.wasWritten(path) || files.disk?.kind(files.resolve(path)) === "file";
}

/** The working directory and the folders above it. The workspace may be one package of a larger project. */
export function foldersUpwards({ cwd, home }: Machine): string[] {
  const folders = [cwd];
  for (
    let folder = parentOf(cwd);
    !isWithin(home, folder) && folder !== parentOf(folder);
    folder = parentOf(folder)
  )
    folders.push(folder);
  return folders;
}

/** The nearest file with one of these names. */
export function findUpwards(machine: Machine, names: readonly string[]): string | undefined {
  return foldersUpwards(machine)
    .flatMap((folder) => names.map((name) => `${folder}/${name}`))
    .find((path) => isFile(machine, path));
}

/** A settings file's text as it is when the command starts. Looking at it is no effect. */
export function textOfFile({ files, site }: Machine, path: string): string | undefined {
  const resolved = files.resolve(path);
  const onDisk = isKnown(resolved) ? files.disk?.text(resolved, LIMITS.codeLength) : undefined;
  const fact = site.known.get(resolved);
  const stored = onDisk === undefined ? undefined : withoutMarks(onDisk).replace(/^\uFEFF/, "");
  if (fact?.content === undefined || (stored !== undefined && !site.known.changes.has(resolved)))
    return stored;
  return fact.partial && stored !== undefined ? `${stored}\n${fact.content}` : fact.content;
}

/** The object in a JSON file, which may have comments. It is empty if the file cannot be read as one. */
export function jsonOfFile(machine: Machine, path: string): Fields {
  const text = textOfFile(machine, path) ?? "{}";
  try {
    return objectOrEmpty(
      parseJson(text.replace(/("(?:[^"\\]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|,(?=\s{0,99}[}\]])/g, "$1")),
    );
  } catch {
    return {};
  }
}
