import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";

export interface Mistake {
  line: number;
  message: string;
}

const MAX_BYTES = 262_144;
export const PROJECT_FOLDER = ".clawsentry";

export function describeMistake(path: string, { line, message }: Mistake): string {
  return `${path}:${line}: ${message}`;
}

/** What cannot be looked at may still be there, so only a plain "not found" counts as absent. */
export function exists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return !["ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(
      (error as NodeJS.ErrnoException).code ?? "",
    );
  }
}

/** The policy files in a folder, under either spelling. */
export function filesIn(folder: string): string[] {
  return ["policy.yaml", "policy.yml"].map((name) => join(folder, name)).filter(exists);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    // A remote agent's directory may be closed to us, or be no path on this machine.
    return false;
  }
}

/** These folders and all above them, outermost first. */
export function withAncestors(starts: Iterable<string | undefined>): string[] {
  const folders = new Set<string>();
  for (const start of starts) {
    if (!start || !isAbsolute(start) || start.length > 4096) continue;
    for (let folder = resolve(start); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  return [...folders].sort((a, b) => a.length - b.length);
}

/** The policy files of the project in this very folder. */
export function projectFilesIn(folder: string): string[] {
  const own = join(folder, PROJECT_FOLDER);
  return isFolder(own) ? filesIn(own) : [];
}

/** The nearest project file, or else where one for this folder would go. */
export function projectPolicyFile(cwd: string): string {
  return withAncestors([cwd]).flatMap(projectFilesIn).at(-1) ?? join(cwd, PROJECT_FOLDER, "policy.yaml");
}

export function readPolicyFile(path: string): string | Mistake {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device would never end.
    if (!stats.isFile()) return { line: 1, message: "this is not a regular file" };
    if (stats.size > MAX_BYTES)
      return { line: 1, message: `the file is larger than ${MAX_BYTES / 1024} KiB` };
    return readFileSync(path, "utf8");
  } catch (error) {
    return { line: 1, message: `the file cannot be read (${(error as NodeJS.ErrnoException).code})` };
  }
}
