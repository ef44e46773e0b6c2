import type { Machine } from "../../machine.js";
import { UNKNOWN } from "../../text.js";
import type { Action, Program } from "../program.js";
import { judgeByWords } from "../unlisted.js";

interface Makefile {
  variables: Map<string, string>;
  rules: Map<string, { needs: string[]; recipe: string[] }>;
}

const RULE = /^([^\s:#][^:#]*):(?!=)([^#;]*)(?:;(.*))?/;
/** `$$`, a variable, a function with other references in it, or an automatic variable. */
const REFERENCE = /\$(?:\$|[({](\w+)[)}]|[({](?:[^$(){}]|\$[({][^$(){}]*[)}]|\$[@<^*?])*[)}]|[@<^*?])/g;

function readMakefile(text: string): Makefile {
  const makefile: Makefile = {
    variables: new Map([
      ["MAKE", "make"],
      ["RM", "rm -f"],
    ]),
    rules: new Map(),
  };
  let recipe: string[] = [];
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const [, name, value = ""] = /^(?:export )?(\w+)\s*[:?+]?=(.*)/.exec(line) ?? [];
    const [, targets, needs = "", inline] = RULE.exec(line) ?? [];
    if (line.startsWith("\t")) recipe.push(line);
    else if (name) makefile.variables.set(name, value.trim());
    else if (targets) {
      recipe = inline === undefined ? [] : [inline];
      for (const target of targets.trim().split(/\s+/))
        makefile.rules.set(target, { needs: needs.split(/\s+/), recipe });
    }
  }
  return makefile;
}

function expandMake(machine: Machine, text: string, variables: Makefile["variables"], depth = 0): string {
  machine.trace.spend(text.length);
  return text.replace(REFERENCE, (reference, name?: string) => {
    if (reference === "$$") return "$";
    const value = name === undefined ? undefined : variables.get(name);
    if (value !== undefined && depth < 4) return expandMake(machine, value, variables, depth + 1);
    return name === "HOME" ? machine.home : name === "CURDIR" ? machine.cwd : UNKNOWN;
  });
}

const FILE_NAMES = ["GNUmakefile", "makefile", "Makefile"];
/** Recipes that call make are followed this far, since the conditions that end them are not understood. */
const MAX_RECURSION = 2;
const DEPTH = " make";
/** Make hands its dry run on to the makes that it starts. */
const ONLY_SHOWS = " make dry run";
/** A dry run still runs the lines that start with `+` or call make. */
const RUNS_REGARDLESS = /^[\s@-]*\+|\$[({]MAKE[)}]/;

const make: Action = (run) => {
  const machine = run.machine.fork();
  const depth = Number(machine.scope.get(DEPTH) ?? 0);
  if (depth > MAX_RECURSION) return;
  machine.scope.set(DEPTH, String(depth + 1));
  const onlyShows = run.has("-n -q --dry-run --just-print") || machine.scope.sometimes(ONLY_SHOWS);
  if (onlyShows) machine.scope.set(ONLY_SHOWS, "");
  const { files } = machine;
  const usual = FILE_NAMES.find((name) => files.wasWritten(name) || files.disk?.kind(files.resolve(name)));
  const goals = run.operands.filter((word) => !word.includes("=") && !/^\d+$/.test(word));
  const path = run.value("-f --file") ?? usual;
  const followed =
    path === undefined
      ? undefined
      : machine.follow(path, (text) => {
          const { variables, rules } = readMakefile(text);
          for (const [name = "", ...value] of run.operands.map((word) => word.split("="))) {
            if (value.length > 0) variables.set(name, value.join("="));
          }
          const targets = new Set(
            goals.length > 0 ? goals : [...rules.keys()].filter((name) => name[0] !== ".").slice(0, 1),
          );
          for (const target of targets) {
            const rule = rules.get(target);
            for (const needed of rule?.needs ?? []) targets.add(needed);
            // Make's own functions and built-in variables are not followed, so only definite harm counts.
            for (const typed of rule?.recipe ?? []) {
              if (onlyShows && !RUNS_REGARDLESS.test(typed)) continue;
              const line = typed.replace(/^[\s@+-]+/, "");
              machine.trace.leniently(() =>
                machine.runCode("shell", expandMake(machine, line, variables), { stdin: run.stdin ?? "" }),
              );
            }
          }
          return "";
        });
  if (followed === undefined && !onlyShows) for (const goal of goals) judgeByWords(machine, run.name, [goal]);
};

export const MAKE: Program = {
  names: "make gmake",
  values: "-C -f -I -o -W --directory --file",
  chdir: "-C --directory",
  does: make,
};
