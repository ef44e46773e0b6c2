import type { Machine } from "../../machine.js";
import { parentOf } from "../../paths/resolve.js";
import { UNKNOWN } from "../../text.js";
import type { Action, Program } from "../program.js";
import { judgeByWords } from "../unlisted.js";
import { findUpwards, isFile } from "./project-files.js";

interface Recipe {
  parameters: { name: string; usual: string | undefined; takesRest: boolean }[];
  needs: string[];
  lines: string[];
}

interface Justfile {
  folder: string;
  /** The recipe that runs when none is named. */
  first?: string;
  variables: Map<string, string>;
  recipes: Map<string, Recipe>;
  /** The files that each module may be in. */
  modules: Map<string, string[]>;
}

const FILE_NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];
const HEADER = /^@?([\w-]+)(?![\w-])((?:[^:#'"]|'[^']*'|"[^"]*")*):(?!=)([^#]*)/;
const PARAMETER = /([+*]?)\$?([\w-]+)(?:=('[^']*'|"[^"]*"|\S+))?/g;
const MAX_NESTING = 8;
const DEPTH = " just";

const literal = (text: string): string => /^(['"])([^'"\\]*)\1\s*(?:#.*)?$/.exec(text)?.[2] ?? UNKNOWN;

function readJustfile(machine: Machine, path: string, into?: Justfile, depth = 0): Justfile {
  const folder = parentOf(path);
  const file: Justfile = into ?? { folder, variables: new Map(), recipes: new Map(), modules: new Map() };
  const beside = (name: string) => machine.files.resolve(name, true, folder);
  machine.follow(path, (text) => {
    let lines: string[] = [];
    for (const line of text
      .replace(/^\uFEFF/, "")
      .replace(/\\\r?\n/g, " ")
      .split(/\r?\n/)) {
      machine.trace.spend(line.length);
      const [, keyword, module, given] =
        /^(mod|import)\??(?: +([\w-]+))? *(?:['"]([^'"]+)['"])? *(?:#.*)?$/.exec(line) ?? [];
      const [, isAlias, variable, value = ""] = /^(?:export +|(alias) +)?([\w-]+) *:= *(.*)/.exec(line) ?? [];
      const [, name, parameters = "", needs = ""] = HEADER.exec(line) ?? [];
      if (/^\s/.test(line)) lines.push(line.replace(/^[\s@-]+/, ""));
      else if (keyword === "import" && given && depth < MAX_NESTING)
        readJustfile(machine, beside(given), file, depth + 1);
      else if (keyword === "mod" && module) {
        const inside = ["mod.just", ...FILE_NAMES].map((each) => `${given ?? module}/${each}`);
        file.modules.set(module, [given ?? `${module}.just`, ...inside].map(beside));
      } else if (variable && isAlias)
        file.recipes.set(variable, { parameters: [], needs: [value.trim()], lines: [] });
      else if (variable) file.variables.set(variable, literal(value));
      else if (name) {
        lines = [];
        if (depth === 0) file.first ??= name;
        file.recipes.set(name, {
          parameters: [...parameters.matchAll(PARAMETER)].map(([, rest, name = "", usual]) => ({
            name,
            usual: usual && literal(usual),
            takesRest: rest !== "",
          })),
          needs: needs.match(/[\w:-]+/g) ?? [],
          lines,
        });
      }
    }
    return "";
  });
  return file;
}

const just: Action = (run) => {
  const machine = run.machine.fork();
  const depth = Number(machine.scope.get(DEPTH) ?? 0);
  machine.scope.set(DEPTH, String(depth + 1));
  const given = run.value("-f --justfile");
  const path = given === undefined ? findUpwards(machine, FILE_NAMES) : machine.files.resolve(given);
  const overrides = new Map(
    run.operands.flatMap((word) => (/^[\w-]+=/.test(word) ? [word.split("=", 2) as [string, string]] : [])),
  );
  const words = run.operands.filter((word) => !/^[\w-]+=/.test(word));
  const modules = new Map<string, Justfile>();
  const done = new Set<Recipe>();

  /** Runs the recipe that `goal` names, and takes from `rest` the words that belong to it. */
  function start(file: Justfile, goal: string | undefined, rest: string[]): void {
    const [name = file.first ?? "", ...inner] = goal?.split("::") ?? [];
    const source = file.modules.get(name)?.find((each) => isFile(machine, each));
    if (source !== undefined) {
      const module = modules.get(source) ?? readJustfile(machine, source);
      modules.set(source, module);
      machine.trace.nested(() => start(module, inner.join("::") || rest.shift(), rest));
      return;
    }
    const recipe = file.recipes.get(name);
    if (!recipe || (done.has(recipe) && recipe.parameters.length === 0)) return;
    const isFirst = !done.has(recipe);
    done.add(recipe);
    const values = new Map([...file.variables, ...overrides]);
    for (const { name, usual, takesRest } of recipe.parameters)
      values.set(
        name,
        rest.splice(0, takesRest ? rest.length : 1).join(" ") || (usual ?? (takesRest ? "" : UNKNOWN)),
      );
    for (const needed of isFirst ? recipe.needs : []) machine.trace.nested(() => start(file, needed, []));
    const shell = machine.fork();
    shell.changeFolder(run.value("-d --working-directory") ?? file.folder);
    const lines = recipe.lines.map((line) =>
      line.replace(/\{\{([^{}]*)\}\}/g, (_, text: string) => values.get(text.trim()) ?? UNKNOWN),
    );
    // Each line has a shell of its own, unless the recipe is a script.
    for (const code of /^#!.*sh\b/.test(lines[0] ?? "") ? [lines.join("\n")] : lines)
      machine.trace.leniently(() => shell.runCode("shell", code, { stdin: run.stdin ?? "" }));
  }

  if (path !== undefined && depth <= 2) {
    const file = readJustfile(machine, path);
    do start(file, words.shift(), words);
    while (words.length > 0);
  }
  judgeByWords(machine, run.name, run.args);
};

export const JUST: Program = {
  names: "just",
  values: "-f --justfile -d --working-directory",
  // What follows a recipe's name is the recipe's own.
  stopAtOperand: true,
  dryRun: "-n --dry-run -l --list -s --show",
  does: just,
};
