// A program can change more than its entry says: the folder that it runs in, and any path that it is given.

import type { Machine } from "../machine.js";
import { looksOnly } from "../only-reads.js";
import { isWithin } from "../paths/resolve.js";
import { isKnown } from "../text.js";

const MAX_PLACES = 16;
const MAX_WORD = 1024;
/** Every change that these make is an effect of its own. */
const FULLY_DESCRIBED = /^(?:cd|pushd|popd|cp|mv|rm|rmdir|mkdir|touch|ln|chmod|tee)$/;
/** The path may be an option's value, as in `--out=../site` and `-o../site`. */
const LEADS_AWAY = /^(?:[\w.-]+=|-[a-zA-Z])?((?:\/|[A-Z]:[\\/]|(?:\.\/)?\.\.[\\/]).*)$/;
/** Programs keep their own files there. */
const SETTINGS_FOLDER = /^\/(?:\.|(?:Library|AppData)(?:\/|$))/;
const INTERPRETER = /^(?:python[\d.]*|node|ruby|perl|php|Rscript)$/;
const PLAIN_PATH = /^(?:\.\/)?\w[\w./*-]*$/;
const NAMES_PROGRAMS = /^\w*(?:PATH|HOME)=/;
const ONLY_READS = /^(?:read|load|list|get|is|exists|stat|insert|append)/;

function notePlace({ files, site, trace }: Machine, word: string, isWorkingFolder = false): void {
  if (trace.handed.size >= MAX_PLACES || word.length > MAX_WORD) return;
  const fixed = word.replace(/[^/]*[*?[].*/s, "");
  if (!isKnown(fixed)) return;
  const { path, zone, role, covers } = files.describe(fixed);
  if (covers || (zone !== "home" && zone !== "outside") || (role !== "ordinary" && role !== "data")) return;
  const { home } = site.layout;
  const isSettings =
    !isWorkingFolder && isWithin(path, home) && SETTINGS_FOLDER.test(path.slice(home.length));
  const kind = site.disk?.kind(path);
  if (kind === "file" || (kind === "directory" && !isSettings)) trace.handed.add(path);
}

const placesIn = (words: readonly string[]): string[] =>
  words.flatMap((word) => LEADS_AWAY.exec(word)?.[1] ?? []);

const isHere = ({ site }: Machine): boolean => site.disk !== undefined && site.place === undefined;

/** Notes the user's files and folders outside the workspace that a program could change. */
export function noteHanded(machine: Machine, name: string, args: readonly string[], isListed: boolean): void {
  if (!isHere(machine) || FULLY_DESCRIBED.test(name) || looksOnly(name, args)) return;
  const { cwd, site, scope } = machine;
  const { workspace } = site.layout;
  if (workspace === undefined || !isWithin(cwd, workspace)) notePlace(machine, cwd, true);
  const variables = scope.exported().filter((text) => !NAMES_PROGRAMS.test(text));
  for (const place of placesIn([...args, ...variables])) notePlace(machine, place);
  // A project's `data` may be a link to elsewhere. Only the disk shows that, so everyday tools are spared the look.
  if (!isListed || INTERPRETER.test(name))
    for (const word of args.slice(0, MAX_PLACES)) if (PLAIN_PATH.test(word)) notePlace(machine, word);
}

/** The same for a script's call of a function that no table describes, such as `frame.to_csv(path)`. */
export function noteHandedToFunction(machine: Machine, name: string, args: readonly string[]): void {
  if (isHere(machine) && !ONLY_READS.test(name))
    for (const place of placesIn(args)) notePlace(machine, place);
}
