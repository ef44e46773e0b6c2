import { isTemporary } from "../file-memory.js";
import { LIMITS } from "../limits.js";
import { hasWildcard, mayContain } from "../paths/glob.js";
import { isWithin, parentOf } from "../paths/resolve.js";
import { CWD, listOf } from "../scope.js";
import { isKnown, UNKNOWN } from "../text.js";
import { type Builtin, ended, failed, here, type Outcome, resume, succeeded } from "./flow.js";
import type { Frame } from "./frame.js";
import { isExact } from "./lists.js";
import { print } from "./output.js";

const STACK = "%folders";
/** Where the shell still is if a `cd` failed that nothing could be found out about. */
const LEFT_BEHIND = " left behind";
const MAX_STACK = 16;
const madeKey = (path: string): string => ` made ${path}`;
const listedKey = (path: string): string => ` listed ${path}`;
const ON_EVERY_MACHINE = /^\/(?:tmp|var(?:\/tmp|\/log)?|etc|usr|opt|dev)?$/;
const EVERYTHING_HERE = /^(?:\.\/?|(?:\.\/)?\.?\*[*./]*)$/;

function wasDeleted({ machine: { trace } }: Frame, path: string): boolean {
  trace.spendSquare(trace.effects.length, 32);
  return trace.effects.some(
    (effect) => effect.kind === "delete" && effect.recursive && mayContain(effect.path.path, path),
  );
}

/** Undefined when there is no telling. */
export function folderExists(frame: Frame, path: string): boolean | undefined {
  const { files, scope, site, trace, cwd } = frame.machine;
  if (!isExact(path))
    return !files.disk || trace.leniency || scope.sometimes(listedKey(path)) ? undefined : false;
  if (scope.always(madeKey(path)) || (isTemporary(path) && parentOf(path) === "/tmp")) return true;
  const { home, workspace = home } = site.layout;
  if (files.disk)
    return files.isFetched(path) && !files.disk.kind(path)
      ? undefined
      : files.disk.kind(path) === "directory" && !wasDeleted(frame, path);
  return (
    ON_EVERY_MACHINE.test(path) || [cwd, home, workspace].some((known) => isWithin(known, path)) || undefined
  );
}

/** A loop's variable names something that is there, though it is judged as the wildcard that found it. */
export function noteListed({ machine: { files, scope } }: Frame, item: string): void {
  if (item.length < LIMITS.pathLength / 2 && hasWildcard(item)) scope.set(listedKey(files.resolve(item)), "");
}

/** What `mkdir` and `rm` mean for a later `cd`. Returns whether the command is sure to succeed. */
export function noteFolders(frame: Frame, [program, ...args]: readonly string[]): boolean {
  const { files, scope } = frame.machine;
  const options = args.filter((arg) => arg.startsWith("-")).join("");
  const paths = args.filter((arg) => arg !== "" && !arg.startsWith("-"));
  if (program !== "mkdir") {
    const made = paths.map((path) => madeKey(files.resolve(path))).filter((key) => scope.sometimes(key));
    for (const key of made) scope.set(key, undefined);
    return program === "rm" && /^(?:-[rRfv]+)+$/.test(options) && /r/i.test(options) && options.includes("f");
  }
  const withParents = /^-(?:v?pv?|-parents)$/.test(options);
  const makes = (given: string): boolean => {
    const path = files.resolve(given);
    if (!isExact(path) || (!withParents && (options !== "" || folderExists(frame, parentOf(path)) === false)))
      return false;
    const missing = [path];
    for (
      let above = parentOf(path);
      above !== missing.at(-1) && !folderExists(frame, above);
      above = parentOf(above)
    )
      missing.push(above);
    if (missing.some((folder) => files.disk?.kind(folder) === "file")) return false;
    const isNew = folderExists(frame, path) !== true;
    for (const folder of missing) scope.set(madeKey(folder), "");
    return withParents || isNew;
  };
  return paths.length > 0 && paths.map(makes).every(Boolean);
}

/** The folder in which a command must be judged as well. Without a disk, only one that names everything there is. */
export function folderLeftBehind(
  { machine: { scope, files } }: Frame,
  argv: readonly string[],
): string | undefined {
  if (!scope.sometimes(LEFT_BEHIND) || !(files.disk || argv.some((word) => EVERYTHING_HERE.test(word))))
    return undefined;
  return listOf(scope.get(LEFT_BEHIND))[0];
}

function changeFolder(frame: Frame, given: string, onSuccess?: () => void): Outcome {
  const { machine } = frame;
  const { scope } = machine;
  const [start, previous] = [here(frame), machine.cwd];
  const isSearched = scope.sometimes("CDPATH") && !/^\.{0,2}(?:\/|$)/.test(given);
  const target = isSearched && scope.choices.pick([false, true]) ? UNKNOWN : machine.files.resolve(given);
  // Each folder on the way has to exist, even one that `..` leaves again.
  const climb = given.search(/(?<=[^./])\/\.\.(?:\/|$)/);
  const exists =
    (climb < 0 || folderExists(frame, machine.files.resolve(given.slice(0, climb)))) &&
    folderExists(frame, target);
  scope.set(CWD, target);
  scope.setAlternatives("OLDPWD", [
    previous,
    ...scope.alternatives("PWD").filter((own) => own !== undefined),
  ]);
  if (scope.sometimes("PWD")) scope.set("PWD", undefined);
  if (scope.sometimes(LEFT_BEHIND) && (exists || given.includes(".."))) scope.set(LEFT_BEHIND, undefined);
  onSuccess?.();
  if (exists || (exists === undefined && machine.trace.leniency === "project-script"))
    return succeeded(frame);
  const ok = [here(frame)];
  // With no sign that it fails, a later `cd ..` must not be taken to climb from where the shell stayed.
  if (exists === undefined && frame.tested !== "either")
    scope.setAlternatives(LEFT_BEHIND, [previous, ...scope.alternatives(LEFT_BEHIND)]);
  else resume(frame, [start]);
  return { ok, failed: [here(frame)] };
}

/** It goes somewhere that is not followed, or nowhere. */
function loseFolder(frame: Frame): Outcome {
  for (const name of [CWD, "OLDPWD", STACK]) frame.machine.scope.forget(name);
  print(frame, UNKNOWN);
  return ended(frame);
}

export const cd: Builtin = (frame, args) => {
  const { machine } = frame;
  // An empty name moves nowhere, though it may count as a move.
  if (args.includes(""))
    machine.scope.setAlternatives("OLDPWD", [machine.cwd, ...machine.scope.alternatives("OLDPWD")]);
  const start = args.findIndex((arg) => !/^-[LPe]+$/.test(arg));
  const rest = start < 0 ? [] : args.slice(start + Number(args[start] === "--"));
  // `cd /d D:\\work` is cmd's. Bash refuses a second operand, and zsh edits the path with it.
  if (rest.length > 1 || (/^-./.test(rest[0] ?? "") && args[start] !== "--")) return loseFolder(frame);
  const [given = machine.home] = rest;
  const folder = given === "-" ? machine.variable("OLDPWD") : given;
  if (folder === "") return ended(frame);
  const isPhysical =
    args.slice(0, start).some((option) => option.includes("P")) && isKnown(folder) && !hasWildcard(folder);
  const real = isPhysical ? machine.files.disk?.realPath(machine.files.resolve(folder)) : undefined;
  return changeFolder(frame, real ?? folder, () => print(frame, given === "-" ? `${folder}\n` : ""));
};

export const pushd: Builtin = (frame, args) => {
  const { scope, cwd } = frame.machine;
  const [folder = "-"] = args;
  if (args.length !== 1 || /^[-+]|^$/.test(folder)) return loseFolder(frame);
  const stack = [...listOf(scope.get(STACK)), cwd];
  return changeFolder(frame, folder, () => {
    scope.set(STACK, stack.length > MAX_STACK ? UNKNOWN : stack);
    print(frame, `${UNKNOWN}\n`);
  });
};

export const popd: Builtin = (frame, args) => {
  const { scope } = frame.machine;
  const stack = scope.get(STACK);
  if (args.length > 0 || stack === undefined || !listOf(stack).every(isKnown)) return loseFolder(frame);
  const folder = listOf(stack).at(-1);
  if (folder === undefined) return failed(frame);
  return changeFolder(frame, folder, () => {
    scope.set(STACK, listOf(stack).slice(0, -1));
    print(frame, `${UNKNOWN}\n`);
  });
};

export const dirs: Builtin = (frame, args) => {
  if (args.includes("-c")) frame.machine.scope.set(STACK, []);
  else print(frame, `${UNKNOWN}\n`);
  return ended(frame);
};
