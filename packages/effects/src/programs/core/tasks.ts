import { objectOrEmpty } from "@clawsentry/common";
import type { Machine } from "../../machine.js";
import { matchesPattern } from "../../paths/glob.js";
import { parentOf } from "../../paths/resolve.js";
import { parseJson } from "../../text.js";
import type { Invocation } from "../invocation.js";
import type { Action } from "../program.js";
import { judgeByWords } from "../unlisted.js";
import { findUpwards } from "./project-files.js";
import { inMember, select, workspaceOf } from "./workspaces.js";

const JSON_PAIR = /"[\w:.-]{1,80}" *: *"(?:[^"\\\n]|\\["\\/nt])*"/g;

function scriptsIn(manifest: string): Record<string, unknown> {
  try {
    return objectOrEmpty(objectOrEmpty(parseJson(manifest.trimStart())).scripts);
  } catch {
    // After an edit to a manifest that was never seen whole, only the added lines are known.
    const pairs = manifest.replace(/(?!\n)\p{Cc}/gu, " ").match(JSON_PAIR) ?? [];
    return JSON.parse(`{${pairs.join(",")}}`);
  }
}

/** `npm pkg set scripts.name=code` is an edit of the manifest. */
export const setsPackageScripts: Action = ({ machine, operands }) => {
  for (const operand of operands) {
    const [, name, code] = /^scripts\.([^=]+)=(.*)$/s.exec(operand) ?? [];
    if (name) machine.files.edit("package.json", `${JSON.stringify(name)}: ${JSON.stringify(code)}`);
  }
};

/** pnpm takes `/^build:/` for a regular expression. A wildcard that matches at least as much stands for it. */
function wildcardOf(name: string): string {
  const source = /^\/(.+)\/$/s.exec(name)?.[1];
  if (source === undefined) return name;
  const [, anchor, start = ""] = (!source.includes("|") && /^(\^?)([\w:-]*)(?![*?{])/.exec(source)) || [];
  return `${anchor ? "" : "*"}${start}*`;
}

/** Runs a script of the nearest package.json if it can be seen, and says whether it was. `name` may hold `*`. */
export function followPackageScript(
  caller: Machine,
  name: string,
  args: readonly string[],
  stdin = "",
): boolean {
  let found = false;
  const machine = caller.fork();
  machine.changeFolder(parentOf(findUpwards(machine, ["package.json"]) ?? `${machine.cwd}/package.json`));
  machine.follow("package.json", (manifest) => {
    const scripts = scriptsIn(manifest);
    const pattern = wildcardOf(name);
    const names = pattern.includes("*")
      ? Object.keys(scripts).filter((key) => matchesPattern(pattern, key))
      : [pattern];
    for (const each of names) {
      for (const key of [`pre${each}`, each, `post${each}`]) {
        const code = scripts[key];
        if (typeof code !== "string") continue;
        found = true;
        const passesArguments = key === each && args.length > 0;
        machine.runCode("shell", passesArguments ? `${code} "$@"` : code, { args, stdin });
      }
    }
    return "";
  });
  return found;
}

/** What follows the first operand. npm keeps the options before `--` for itself, and the others pass them on. */
export function scriptArguments(run: Invocation): string[] {
  if (run.name.startsWith("npm ")) return run.operands.slice(1);
  return run.args.slice((run.parsed.operands[0]?.index ?? 0) + 1).filter((arg, at) => at > 0 || arg !== "--");
}

export const runsPackageScript: Action = (run) => {
  const [name] = run.operands;
  const args = scriptArguments(run);
  if (name !== undefined && !followPackageScript(run.machine, name, args, run.stdin))
    judgeByWords(run.machine, run.name, [name, ...args], { unlisted: true, forced: run.has("--force") });
};

/** The selectors that a package manager's options give. An empty list is every member. */
function selectorsOf(run: Invocation): string[] | undefined {
  const selectors = run.values("-w -F --workspace --filter --filter-prod");
  // `-ws` reads as `-w s`.
  if (selectors.includes("s") && run.args.includes("-ws")) return [];
  const isRecursive = run.has("--workspaces") || (run.name.startsWith("pnpm") && run.has("-r --recursive"));
  return selectors.length > 0 || isRecursive ? selectors : undefined;
}

/**
 * Does `action` in each package that `selectors` picks, or else here. Packages that lack the script which the first
 * operand names are left out, unless they all do.
 */
export function inWorkspaces(action: Action, selectorsIn = selectorsOf): Action {
  return (run) => {
    const { machine } = run;
    const selectors = selectorsIn(run);
    const atRoot = run.name.startsWith("pnpm") && run.has("-w --workspace-root");
    const workspace = selectors || atRoot ? workspaceOf(machine) : undefined;
    if (!workspace) return action(run);
    const members = selectors ? select(machine, workspace.members, selectors) : [];
    const script = run.operands[0] ?? "";
    const having = members.filter(({ manifest }) => Object.hasOwn(objectOrEmpty(manifest.scripts), script));
    const folders = (having.length > 0 ? having : members).map(({ folder }) => folder);
    if (atRoot || folders.length === 0 || run.has("--include-workspace-root")) folders.push(workspace.root);
    for (const folder of folders) inMember(machine, folder, (inside) => run.print(run.on(inside, action)));
  };
}
