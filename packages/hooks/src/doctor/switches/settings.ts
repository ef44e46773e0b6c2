import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Fields } from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import { evaluate, parse as parseJson } from "@humanwhocodes/momoa";
import { parse } from "smol-toml";
import { readText } from "../../install/file-change.js";
import { type Checkup, fail, type Remark } from "../finding.js";

/** The project's folder and those above it, up to the repository's root. */
export function projectFolders({ project, home }: Checkup): string[] {
  const folders: string[] = [];
  for (let folder = project; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, ".git"))) return folders;
  }
  return folders.slice(0, 1);
}

/** JSON is read as leniently as any client does. None obeys a file that cannot be parsed, so that counts as empty. */
export function settingsIn(path: string): Fields {
  try {
    const text = readText(path)?.replace(/^\uFEFF/, "") ?? "";
    const value = path.endsWith(".toml") ? parse(text) : evaluate(parseJson(text, { mode: "json5" }));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

export const inProject = (checkup: Checkup, ...names: string[]) =>
  projectFolders(checkup).flatMap((folder) => names.map((name) => join(folder, name)));
export const turnedOff = (path: string, setting: string) =>
  fail(`${path} turns the hook off with ${setting}.`, "Remove that setting.");

export const TRUE = /^(1|true|yes|on)$/i;

/** An agent that is started from this shell gets the same variables. */
export function turnedOffByVariables({ environment }: Checkup, names: string[], off = TRUE): Remark[] {
  return names
    .filter((name) => off.test(environment[name] ?? ""))
    .map((name) => fail(`The variable ${name} turns the hook off.`, `unset ${name}`));
}
