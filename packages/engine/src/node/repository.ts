import { dirname, resolve } from "node:path";
import type { GitRepository } from "@clawsentry/effects";
import { realPath, stat, text } from "./files.js";

const MAX_FILE_BYTES = 1024 * 1024;
const SECTION = /^\s*\[([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\](.*)/;
const SETTING = /^\s*([\w-]+)\s*=((?:"(?:[^"\\]|\\.)*"|\\.|[^"\\#;])*)/;
/** Far longer than any name or address that is looked for. */
const MAX_LINE_LENGTH = 4096;

const read = (path: string): string => text(path, MAX_FILE_BYTES)?.trim() ?? "";
const unquote = (value: string): string => value.replace(/\\(.)|"/g, "$1");

/** A config file's settings under names such as `remote.origin.url`. Files that it includes are not read. */
function settingsIn(config: string): Map<string, string> {
  const settings = new Map<string, string>();
  let prefix = "";
  for (const line of config.split("\n").filter(({ length }) => length <= MAX_LINE_LENGTH)) {
    const [, section, subsection, rest = line] = SECTION.exec(line) ?? [];
    if (section) prefix = section.toLowerCase() + (subsection ? `.${unquote(subsection)}` : "");
    const [, key, value = ""] = SETTING.exec(rest) ?? [];
    if (key) settings.set(`${prefix}.${key.toLowerCase()}`, unquote(value.trim()));
  }
  return settings;
}

function refBelow(folder: string, file: string): string | undefined {
  const line = read(file);
  // A repository that keeps its refs in a table leaves this name in the file.
  const isKnown = line.startsWith(`ref: ${folder}/`) && !line.endsWith("/.invalid");
  return isKnown ? line.slice(`ref: ${folder}/`.length) : undefined;
}

function gitDirOf(root: string): string | undefined {
  const marker = resolve(root, ".git");
  const stats = stat(marker);
  if (!stats) return undefined;
  const gitDir = stats.isFile() ? resolve(root, read(marker).replace(/^gitdir: /, "")) : marker;
  return stats.isFile() || stat(`${gitDir}/HEAD`) ? realPath(gitDir) : undefined;
}

function describe(root: string, gitDir: string): GitRepository | undefined {
  const commonDir = realPath(resolve(gitDir, read(`${gitDir}/commondir`)));
  const settings = settingsIn(`${read(`${commonDir}/config`)}\n${read(`${gitDir}/config.worktree`)}`);
  const workTree = settings.get("core.worktree");
  if (!stat(`${gitDir}/HEAD`) || (workTree && realPath(resolve(gitDir, workTree)) !== root)) return undefined;

  const branch = refBelow("refs/heads", `${gitDir}/HEAD`);
  const remote = branch && settings.get(`branch.${branch}.remote`);
  const merged = settings.get(`branch.${branch}.merge`)?.replace(/^refs\/heads\//, "");
  const remotes = [...settings].flatMap(([key, url]) => {
    const name = /^remote\.(.+)\.url$/.exec(key)?.[1];
    const folder = `refs/remotes/${name}`;
    return name ? [[name, { url, defaultBranch: refBelow(folder, `${commonDir}/${folder}/HEAD`) }]] : [];
  });
  const upstream = remote && merged ? { remote, branch: merged } : undefined;
  return { root, gitDir, commonDir, branch, upstream, remotes: Object.fromEntries(remotes) };
}

export function repository(path: string): GitRepository | undefined {
  for (let root = realPath(path); ; root = dirname(root)) {
    const gitDir = gitDirOf(root);
    if (gitDir) return describe(root, gitDir);
    if (dirname(root) === root) return undefined;
  }
}
