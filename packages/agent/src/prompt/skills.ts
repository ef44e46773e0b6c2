import { existsSync, readdirSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { messageOf } from "@clawsentry/common";
import type { Environment } from "@clawsentry/mcp";
import { type FileAccess, fileCache } from "./file-cache.js";
import { parseSkillFile } from "./skill-file.js";

export interface SkillOptions extends FileAccess {
  /** Folders of `<name>/SKILL.md`. The first skill of a name wins. */
  directories: readonly string[];
  disabled?: readonly string[];
  /** What `requires` is checked against. */
  env?: Environment;
}

export interface Skill {
  name: string;
  description: string;
  always: boolean;
  file: string;
  body: string;
  /** The programs and variables that it requires and that are absent. */
  missing: string[];
}

const isDirectory = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

function isOnPath(program: string, env: Environment): boolean {
  const endings = ["", ...(env.PATHEXT?.split(delimiter) ?? [])];
  const folders = (env.PATH ?? env.Path)?.split(delimiter) ?? [];
  return folders.some((folder) => endings.some((ending) => existsSync(join(folder, program + ending))));
}

/** Gives the skills as they are on disk at each call. A broken one is named once and left out. */
export function skillLoader({ directories, disabled = [], env = {}, onWarning, readFile }: SkillOptions) {
  const read = fileCache(
    (text, file) =>
      parseSkillFile(text).catch((error) => void onWarning?.(`${file} is left out: ${messageOf(error)}`)),
    { onWarning, readFile },
  );

  return async (): Promise<Skill[]> => {
    const skills = new Map<string, Skill>();
    for (const directory of directories.filter(isDirectory)) {
      for (const folder of readdirSync(directory).sort()) {
        const file = join(directory, folder, "SKILL.md");
        const parsed = isDirectory(join(directory, folder)) && (await read(file));
        if (!parsed) continue;
        const { requires, name: given, ...skill } = parsed;
        const name = given || folder;
        if (skills.has(name) || disabled.includes(name) || disabled.includes(folder)) continue;
        const missing = [
          ...requires.bins.filter((program) => !isOnPath(program, env)),
          ...requires.env.filter((variable) => !env[variable]).map((variable) => `$${variable}`),
        ];
        skills.set(name, { ...skill, name, file, missing });
      }
    }
    return [...skills.values()];
  };
}
