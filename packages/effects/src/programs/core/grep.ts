import { mayFindSecrets, seeksSecrets } from "../../environment.js";
import { derivedFrom, ENVIRONMENT, UNKNOWN } from "../../text.js";
import type { Action } from "../program.js";
import { rewritten, someLines } from "./lines.js";
import { readNames } from "./names-only.js";

/** `^[A-Z_]*=` and `^[^=]*` stop before a setting's value. */
const MATCHES_NAMES = /^\^(?:\[(?:\^[#\s]*=[#\s]*|[\w-]+)\][*+]?)+=?$/;

/** Each alternative spells out part of a name, so it picks some variables and not all. */
const namesVariables = (pattern: string): boolean =>
  pattern.split(/[|\n]/).every((part) => /\w\w/.test(part));

export const grep: Action = (run) => {
  const given = run.values("-e --regexp");
  const hasPattern = given.length > 0 || run.has("-f --file");
  const pattern = hasPattern ? given.join("\n") : (run.operands[0] ?? "");
  let paths = hasPattern ? run.operands : run.operands.slice(1);
  // ripgrep hands each file to this program first.
  for (const program of run.values("--pre"))
    for (const path of paths.length > 0 ? paths : ["."]) run.machine.exec([program, path, `${path}/**`], "");
  // Counts, names and exit codes show no content, and nor does matching only the names of variables.
  if (run.has("-q --quiet --silent -c --count")) return run.print(UNKNOWN);
  if (run.has("-o --only-matching") && MATCHES_NAMES.test(pattern))
    return run.print(derivedFrom(readNames(run, paths)));
  const searchesTree =
    run.has("-r -R --recursive") || (!run.name.endsWith("grep") && run.stdin === undefined);
  if (searchesTree && paths.length === 0) paths = ["."];
  // To ripgrep, `-L` means following links.
  if (
    run.has("-l --files-with-matches --files-without-match --files") ||
    (run.has("-L") && run.name !== "rg")
  ) {
    return run.print(paths.map((path) => (searchesTree ? `${path}/**/?${UNKNOWN}\n` : `${path}\n`)).join(""));
  }
  const globs = run.values("--include -g --glob").filter((glob) => !glob.startsWith("!"));
  if (searchesTree && globs.length > 0)
    paths = paths.flatMap((path) => globs.map((glob) => `${path}/**/${glob}`));
  const text = run.readInput(paths, {
    recursive: searchesTree && (mayFindSecrets(pattern) || run.has("-v --invert-match")),
  });
  const narrowed =
    text.includes(ENVIRONMENT) &&
    !seeksSecrets(pattern) &&
    namesVariables(pattern) &&
    !run.has("-v --invert-match");
  const picked = run.has("-o --only-matching") ? rewritten : someLines;
  run.print(picked(narrowed ? text.replaceAll(ENVIRONMENT, UNKNOWN) : text));
};
