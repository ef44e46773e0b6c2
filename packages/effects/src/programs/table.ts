import { CORE_PROGRAMS } from "./core/index.js";
import { OPERATIONS_GROUPS } from "./operations/index.js";
import type { Program } from "./program.js";

export const PROGRAM_GROUPS = [() => CORE_PROGRAMS, ...OPERATIONS_GROUPS];

const BY_NAME = new Map<string, Program>();
let groupsIndexed = 0;

function lookUp(name: string): Program | undefined {
  let found = BY_NAME.get(name);
  while (!found && groupsIndexed < PROGRAM_GROUPS.length) {
    for (const program of PROGRAM_GROUPS[groupsIndexed++]?.() ?? []) {
      for (const each of program.names.split(/\s+/)) BY_NAME.set(each, program);
    }
    found = BY_NAME.get(name);
  }
  return found;
}

const PLAIN_NAME = /^[a-z][a-z\d-]*$/;

/** `/usr/bin/Git.exe` is `git`. */
export function programName(path: string): string {
  if (PLAIN_NAME.test(path)) return path;
  const start = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  return path
    .slice(start)
    .toLowerCase()
    .replace(/\.(?:exe|com|cmd|bat)$/, "");
}

/** A path in one of the system's own folders of programs. */
export const INSTALLED = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

/** `python3.12` is `python`, and `mkfs.ext4` is `mkfs`. */
export function withoutVersion(name: string): string {
  return name.replace(/(?<=[a-z])-?\d[\d.]{0,8}$|(?<=^mkfs|^newfs)[._].*/, "");
}

export function findProgram(name: string): Program | undefined {
  return lookUp(name) ?? lookUp(withoutVersion(name));
}
