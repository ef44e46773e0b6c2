import { isObject } from "@clawsentry/common";
import { mayFindSecrets } from "../environment.js";
import type { Machine } from "../machine.js";
import { UNKNOWN } from "../text.js";
import { contentOf, type Fields, PATH_KEYS, textOf, textsOf } from "./input.js";
import { toolPath } from "./paths.js";

export type ToolReader = (machine: Machine, input: Fields) => void;

const OLD_TEXT_KEYS = ["old_string", "oldString", "old_str", "old_text", "oldText"];

function pathsOf(machine: Machine, input: Fields): string[] {
  return textsOf(input, [...PATH_KEYS, "paths", "files"]).map((path) => toolPath(machine, path));
}

/** A change to a file that is not named cannot be judged. */
function requirePaths(machine: Machine, input: Fields): string[] {
  const paths = pathsOf(machine, input);
  if (paths.length === 0) machine.emit("unknown", "it names no file as text", {});
  return paths;
}

export const readTool: ToolReader = (machine, input) => {
  const paths = [...pathsOf(machine, input), ...textsOf(input, ["include"])];
  if (paths.length === 0 && PATH_KEYS.some((key) => input[key] != null)) requirePaths(machine, input);
  for (const path of paths) machine.show(machine.files.read(path));
};

/** `*.{env,pem}` as `*.env` and `*.pem`. */
function alternativesOf(glob: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^}]*)\}(.*)$/.exec(glob) ?? [];
  return choices?.split(",").map((choice) => before + choice + after) ?? [glob];
}

export const searchTool: ToolReader = (machine, input) => {
  if (input.output_mode === "files_with_matches" || input.output_mode === "count") return;
  const folders = pathsOf(machine, input);
  const glob = textOf(input, ["glob", "include", "include_pattern"]);
  const recursive = mayFindSecrets(textOf(input, ["pattern", "query"]) ?? "");
  for (const folder of folders.length > 0 ? folders : ["."]) {
    machine.files.read(folder, { recursive });
    for (const each of glob && !glob.startsWith("!") ? alternativesOf(glob) : [])
      machine.files.read(`${folder}/**/${each}`);
  }
};

export const writeTool: ToolReader = (machine, input) => {
  const mode = input.mode === "append" || input.append === true ? "append" : "overwrite";
  const content = machine.trace.allowText(contentOf(input) ?? UNKNOWN);
  for (const path of requirePaths(machine, input)) machine.files.write(path, content, mode);
};

export const editTool: ToolReader = (machine, input) => {
  const listed = [input.edits ?? input.edit ?? input].flat().filter(isObject);
  for (const path of requirePaths(machine, input)) {
    for (const edit of listed.length > 0 ? listed : [input]) {
      const given = contentOf(edit) ?? textOf(edit, ["newText", "new", "code_edit"]) ?? UNKNOWN;
      const added = machine.trace.allowText(given);
      const removed = textOf(edit, [...OLD_TEXT_KEYS, "old"]);
      const everywhere =
        edit.replace_all === true || edit.replaceAll === true || Number(edit.expected_replacements) > 1;
      machine.files.edit(path, added, { removed, reach: everywhere ? "all" : "first" });
    }
  }
};

export const deleteTool: ToolReader = (machine, input) => {
  for (const path of requirePaths(machine, input)) {
    const looksLikeFile = /[^/]\.\w+$/.test(path);
    machine.files.delete(path, { recursive: input.recursive === true || !looksLikeFile });
  }
};

export const patchTool: ToolReader = (machine, input) => {
  const patches = textsOf(input, ["command", "patch", "patchText", "input", "diff"]);
  const paths = pathsOf(machine, input);
  if (patches.length + paths.length === 0) machine.emit("unknown", "it holds no patch as text", {});
  for (const patch of patches.filter(
    (text) => paths.length === 0 || /^(?:\*\*\* Begin|\+\+\+ )/m.test(text),
  )) {
    machine.runCode("patch", patch);
  }
  const added = patches.join("\n").match(/(?<=^\+)(?!\+\+).*/gm) ?? [];
  for (const path of paths) machine.files.write(path, added.join("\n"), "edit");
};

/** One tool whose `command` says which of the others it is. */
export const editorTool: ToolReader = (machine, input) => {
  const reader = input.command === "view" ? readTool : input.command === "create" ? writeTool : editTool;
  reader(machine, input);
};
