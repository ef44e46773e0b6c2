import { objectOrEmpty } from "@clawsentry/common";
import { LimitExceeded } from "../../limits.js";
import type { Machine } from "../../machine.js";
import { hasWildcard, matchesGlob, matchesPattern } from "../../paths/glob.js";
import { baseName, isWithin, parentOf } from "../../paths/resolve.js";
import { isKnown } from "../../text.js";
import { type Fields, textsOf } from "../../tools/input.js";
import { foldersUpwards, isFile, jsonOfFile, textOfFile } from "./project-files.js";

/** One package of a monorepo. */
export interface Member {
  folder: string;
  name: string;
  manifest: Fields;
}

export interface Workspace {
  root: string;
  members: Member[];
}

const MAX_FOLDERS = 20_000;
const MAX_GLOB_DEPTH = 4;
const NO_PACKAGES_INSIDE = /^(?:\..*|node_modules)$/;
const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

function globsAt(machine: Machine, folder: string): string[] {
  const manifest = jsonOfFile(machine, `${folder}/package.json`);
  const yaml = textOfFile(machine, `${folder}/pnpm-workspace.yaml`) ?? "";
  const list = /^packages:(.*(?:\r?\n(?![A-Za-z]).*)*)/m.exec(yaml)?.[1] ?? "";
  return [
    ...textsOf(manifest, ["workspaces"]),
    ...textsOf(objectOrEmpty(manifest.workspaces), ["packages"]),
    ...textsOf(jsonOfFile(machine, `${folder}/lerna.json`), ["packages"]),
    ...(list.replace(/#.*/g, "").match(/[^\s'",[\]-][^\s'",[\]]*/g) ?? []),
  ];
}

/** The folders below `root` that the globs match. */
export function foldersMatching(machine: Machine, root: string, globs: readonly string[]): string[] {
  const { disk } = machine.files;
  let visited = 0;
  function expand(folder: string, parts: readonly string[], depth: number): string[] {
    if (++visited > MAX_FOLDERS)
      throw new LimitExceeded(`its workspace has more than ${MAX_FOLDERS} folders`);
    const [part, ...rest] = parts;
    if (part === undefined) return [folder];
    if (!hasWildcard(part))
      return expand(part === "." || part === "" ? folder : `${folder}/${part}`, rest, depth);
    // Without the disk, the folders are those that the session has written to.
    const inside = machine.site.known
      .below(folder)
      .filter((path) => parentOf(path) === folder)
      .map(baseName);
    const children = [...new Set([...(disk?.list?.(folder) ?? []), ...inside])]
      .filter((name) => !NO_PACKAGES_INSIDE.test(name) && matchesPattern(part, name))
      .map((name) => `${folder}/${name}`)
      .filter((path) => disk?.kind(path) !== "file");
    if (part !== "**") return children.flatMap((child) => expand(child, rest, depth));
    const deeper = depth < MAX_GLOB_DEPTH ? children.flatMap((child) => expand(child, parts, depth + 1)) : [];
    return [...expand(folder, rest, depth), ...deeper];
  }
  const excluded = globs
    .filter((glob) => glob[0] === "!")
    .map((glob) => machine.files.resolve(glob.slice(1), true, root));
  const found = globs.flatMap((glob) => (glob[0] === "!" ? [] : expand(root, glob.split("/"), 0)));
  return [...new Set(found)].filter((folder) => !excluded.some((glob) => matchesGlob(glob, folder)));
}

export function memberAt(machine: Machine, folder: string): Member {
  const manifest = jsonOfFile(machine, `${folder}/package.json`);
  return { folder, manifest, name: textsOf(manifest, ["name"])[0] ?? baseName(folder) };
}

/** The monorepo that the working directory is in. */
export function workspaceOf(machine: Machine): Workspace | undefined {
  for (const root of foldersUpwards(machine)) {
    const globs = globsAt(machine, root);
    if (globs.length === 0) continue;
    const folders = foldersMatching(machine, root, globs).filter((folder) =>
      isFile(machine, `${folder}/package.json`),
    );
    return { root, members: folders.map((folder) => memberAt(machine, folder)) };
  }
  return undefined;
}

function dependsOn({ manifest }: Member, { name }: Member): boolean {
  return DEPENDENCY_KEYS.some((key) => Object.hasOwn(objectOrEmpty(manifest[key]), name));
}

export function dependenciesOf(member: Member, members: readonly Member[]): Member[] {
  return members.filter((other) => dependsOn(member, other));
}

function named(machine: Machine, members: readonly Member[], selector: string): readonly Member[] {
  // Which packages have changed since a commit, or have a tag, is not known, so it may be any.
  if (!isKnown(selector) || selector.includes("[") || selector.startsWith("tag:")) return members;
  const path = machine.files.resolve(selector.replace(/^.*\{(.*)\}$/, "$1"));
  const byName = members.filter(({ name }) => matchesPattern(selector, name));
  if (byName.length > 0) return byName;
  return members.filter(
    ({ name, folder }) =>
      isWithin(folder, path) || matchesGlob(path, folder) || matchesPattern(`@*/${selector}`, name),
  );
}

/** The members that selectors pick, as npm, pnpm, Yarn, Turborepo, Lerna and Nx write them. With none, all. */
export function select(machine: Machine, members: readonly Member[], selectors: readonly string[]): Member[] {
  const pick = (selector: string): Member[] => {
    const [, dependents, bare = "", dependencies] = /^(\.{3}\^?)?(.*?)(\^?\.{3})?$/s.exec(selector) ?? [];
    const picked = new Set(named(machine, members, bare));
    for (const member of dependents || dependencies ? picked : []) {
      for (const other of members)
        if ((dependents && dependsOn(other, member)) || (dependencies && dependsOn(member, other)))
          picked.add(other);
    }
    return [...picked];
  };
  const wanted = selectors.filter((selector) => selector[0] !== "!");
  const excluded = selectors.flatMap((selector) =>
    selector[0] === "!" && !/\[|tag:/.test(selector) && isKnown(selector) ? pick(selector.slice(1)) : [],
  );
  return [...new Set(wanted.length > 0 ? wanted.flatMap(pick) : members)].filter(
    (member) => !excluded.includes(member),
  );
}

const MAX_NESTING = 3;
const DEPTH = " workspace";
const STEPS_PER_MEMBER = 4000;

/**
 * Hands `work` a process in the member's folder. Each has an allowance of its own, so that a large monorepo is read
 * to its end. A run that starts another shares its allowance with it.
 */
export function inMember(caller: Machine, folder: string, work: (machine: Machine) => void): void {
  const depth = Number(caller.scope.get(DEPTH) ?? 0);
  if (depth >= MAX_NESTING) return;
  caller.trace.spend(folder.length);
  const machine = caller.fork();
  machine.scope.set(DEPTH, String(depth + 1));
  const start = () => {
    machine.changeFolder(folder);
    work(machine);
  };
  if (depth > 0) start();
  else machine.trace.withAllowance(STEPS_PER_MEMBER, start);
}
