// Which project a compose command acts on, as far as its files say.

import { parentOf, resolvePath } from "./paths/resolve.js";
import { isFile, textOfFile } from "./programs/core/project-files.js";
import type { Invocation } from "./programs/invocation.js";
import { isValueKnown, plainVariable } from "./targets/settings.js";
import { COMPOSE_CHOICES } from "./targets/variables.js";
import { isKnown } from "./text.js";

const DEFAULT_FILES = ["compose", "docker-compose"].flatMap((name) =>
  ["yaml", "yml", "override.yaml", "override.yml"].map((ending) => `${name}.${ending}`),
);
const MAX_FILES = 64;
/** The project's name, and a volume's own, decide whose volumes are meant. */
const NAME = /(?<![\w-])name["']?[ \t]*:.*/g;
const SETTING = /(?<![\w-])COMPOSE_(?:PROJECT_NAME|FILE)[ \t]*[=:].*/g;
const INCLUDE = /^(?:\{.*)?["']?include["']?[ \t]*:(.*(?:\r?\n(?:[ \t#-].*)?)*)/m;
const INCLUDED_PATH = /^\s*(?:-\s+)?(?:path:\s+)?(["']?)([\w./][\w./ -]*)\1\s*$/;

const unquoted = (text: string) => text.trim().replace(/^(["'])(.*)\1$/, "$2");

/** Undefined unless each entry is a plain path. */
function includedBy(text: string): string[] | undefined {
  const paths = (INCLUDE.exec(text)?.[1] ?? "")
    .replace(/(?<!\S)#.*/g, "")
    .split(/[\r\n,[\]]/)
    .filter((entry) => !/^(?:-\s+path:)?$/.test(entry.trim()))
    .map((entry) => INCLUDED_PATH.exec(entry)?.[2]?.trim());
  return paths.every((path) => path !== undefined) ? paths : undefined;
}

/** After the subcommand, `-f` is `--force`, so the parsed options do not hold these. */
function filesNamed({ name, words }: Invocation): string[] {
  const before = words.slice(0, words.indexOf(name.split(" ").at(-1) ?? ""));
  return before.flatMap((word, at) =>
    word === "-f" || word === "--file"
      ? (before[at + 1] ?? [])
      : (/^(?:-f=?|--file=)(.+)/.exec(word)?.[1] ?? []),
  );
}

/** Compose looks in each folder up to the root. */
function nearestFiles({ machine }: Invocation, start: string): { files: string[]; climbed: number } {
  for (let folder = start, climbed = 0; ; folder = parentOf(folder), climbed++) {
    const files = DEFAULT_FILES.map((name) => resolvePath(folder, name)).filter((it) => isFile(machine, it));
    if (files.length > 0) return { files, climbed };
    if (folder === parentOf(folder)) return { files, climbed: 0 };
  }
}

/** The files that a command names, or else finds. */
export function composeFiles(run: Invocation): string[] {
  const named = filesNamed(run).map((path) => run.machine.files.resolve(path));
  return named.length > 0 ? named : nearestFiles(run, run.machine.cwd).files;
}

/** The lines that name the project and its volumes. Undefined if some of them cannot be known. */
export function composeNames(run: Invocation): string[] | undefined {
  const { machine } = run;
  const resolve = (path: string) => machine.files.resolve(path);
  const settingsIn = (path: string) => textOfFile(machine, path)?.match(SETTING) ?? [];
  const start = resolve(run.value("--project-directory") ?? ".");
  if (!COMPOSE_CHOICES.every((name) => isValueKnown(machine, name))) return undefined;
  if (plainVariable(machine, "COMPOSE_PATH_SEPARATOR")) return undefined;
  const envOptions = run.values("--env-file");
  const envFiles =
    envOptions.length > 0 ? envOptions : (plainVariable(machine, "COMPOSE_ENV_FILES")?.split(",") ?? []);
  const settings = (envFiles.length > 0 ? envFiles : [`${start}/.env`]).flatMap(settingsIn);
  const listed = settings
    .flatMap((line) => /^COMPOSE_FILE[ \t]*[=:](.*)/.exec(line)?.[1] ?? [])
    .concat(plainVariable(machine, "COMPOSE_FILE") ?? [])
    .flatMap((value) => unquoted(value).split(/[:;]/));
  const named = filesNamed(run);
  const given = named.length > 0 ? named : listed;
  if (given.includes("-")) return undefined;
  const { files, climbed } =
    given.length > 0 ? { files: given.map(resolve), climbed: 0 } : nearestFiles(run, start);

  const folder = parentOf(files[0] ?? `${start}/.env`);
  const names = [...settings, ...(folder === start ? [] : settingsIn(`${folder}/.env`))];
  if (climbed > 0) names.push(`${climbed} folders up`);
  const wanted = new Set(files);
  for (const file of wanted) {
    const text = textOfFile(machine, file);
    // Without a file that it is given, compose does nothing.
    if (text === undefined && files.includes(file) && !isFile(machine, file)) continue;
    const included = text !== undefined && isKnown(text) ? includedBy(text) : undefined;
    if (!included || wanted.size > MAX_FILES) return undefined;
    names.push(...(text?.match(NAME) ?? []), ...included);
    for (const path of included) wanted.add(resolvePath(parentOf(file), path));
  }
  // A variable may be set in the agent's own environment.
  return names.some((line) => line.includes("$") || !isKnown(line)) ? undefined : names;
}
