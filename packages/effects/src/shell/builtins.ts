import { ARGUMENTS, exportKey } from "../scope.js";
import { isKnown, UNKNOWN } from "../text.js";
import { calculate, runSubscript } from "./arithmetic.js";
import { attributeKey, isName, readonlyKey, store } from "./assign.js";
import { aliasKey, invokePlain, startProgram } from "./command.js";
import { DECLARATIONS, declare } from "./declare.js";
import { withVersions } from "./file-versions.js";
import {
  anyOutcome,
  type Builtin,
  ended,
  failed,
  here,
  mayAbort,
  maybe,
  mayExit,
  NEVER,
  type Outcome,
  outcomeOf,
  stopFollowing,
  succeeded,
} from "./flow.js";
import { cd, dirs, popd, pushd } from "./folders.js";
import type { Frame, Jump } from "./frame.js";
import { functionKey, isLocalIn, withUndo } from "./functions.js";
import { evaluate } from "./interpreter.js";
import { GAP, integerOf, itemsOf, listsFrom, shuffled } from "./lists.js";
import { set, shopt } from "./options.js";
import { print } from "./output.js";
import { mapfile, read } from "./read.js";
import { trap } from "./subshell.js";

const source: Builtin = (frame, given) => {
  const { machine } = frame;
  const [path, ...args] = given[0] === "--" ? given.slice(1) : given;
  if (path === undefined) return failed(frame);
  const returns: Jump[] = [];
  const before = machine.scope.alternatives(ARGUMENTS);
  const work = () =>
    anyOutcome([
      evaluate({ ...frame, returns }, (stdin) =>
        withVersions(machine, [path], () => machine.source(path, { args, stdin })),
      ),
      outcomeOf(returns),
    ]);
  // The arguments come back, unless the script has set its own.
  const undo = () =>
    machine.scope.setAlternatives(ARGUMENTS, [
      ...before,
      ...machine.scope.alternatives(ARGUMENTS).filter((now) => String(now) !== String(args)),
    ]);
  return args.length > 0 ? withUndo(frame, work, undo) : work();
};

const command: Builtin = (frame, args, words) => {
  const start = args.findIndex((arg) => !arg.startsWith("-"));
  if (start < 0) return ended(frame);
  if (!args.slice(0, start).some((option) => /[vV]/.test(option)))
    return frame.machine.trace.nested(() => invokePlain(frame, words.slice(start)));
  print(frame, `${UNKNOWN}/${args[start]}\n`);
  return ended(frame);
};

const exec: Builtin = (frame, args) => {
  const start = args.findIndex((arg, index) => !arg.startsWith("-") && args[index - 1] !== "-a");
  if (start < 0) return ended(frame);
  if (args.slice(0, start).some((option) => /^-l?c/.test(option))) frame.machine.scope.dropExports();
  startProgram(frame, args.slice(start));
  mayExit(frame);
  return ended(frame);
};

const shift: Builtin = (frame, args) => {
  const { scope } = frame.machine;
  const items = itemsOf(scope.get(ARGUMENTS));
  const count = args.length > 1 ? undefined : integerOf(args[0] ?? "1");
  frame.machine.trace.spend(items.length);
  if (count === undefined) {
    mayAbort(frame);
    scope.set(ARGUMENTS, shuffled(items));
  } else if (items.includes(GAP)) {
    // It fails, and shifts nothing, if there are too few.
    const isSure = count >= 0 && count <= items.indexOf(GAP);
    if (scope.sometimes(ARGUMENTS))
      scope.setAlternatives(ARGUMENTS, [...listsFrom(items, Math.max(0, count)), ...(isSure ? [] : [items])]);
  } else if (count < 0 || count > items.length) return failed(frame);
  else scope.set(ARGUMENTS, items.slice(count));
  return ended(frame);
};

const alias: Builtin = (frame, args) => {
  for (const arg of args) {
    const equals = arg.indexOf("=");
    if (equals > 0)
      frame.machine.scope.setAlternatives(aliasKey(arg.slice(0, equals)), [
        arg.slice(equals + 1),
        ...frame.machine.scope.alternatives(aliasKey(arg.slice(0, equals))),
      ]);
  }
  return ended(frame);
};

const unset: Builtin = (frame, args) => {
  const { scope } = frame.machine;
  const options = args.filter((arg) => arg.startsWith("-")).join("");
  if (/[^-fv]/.test(options)) stopFollowing(frame);
  for (const name of args.filter((arg) => !arg.startsWith("-"))) {
    const dropFunction = () => scope.set(functionKey(name), undefined);
    if (options.includes("f")) dropFunction();
    else if (!isName(name)) store(frame, name, UNKNOWN);
    else {
      if (options === "" && scope.sometimes(functionKey(name))) maybe(frame, dropFunction);
      if (scope.sometimes(readonlyKey(name))) scope.setAlternatives(name, [[], ...scope.alternatives(name)]);
      // Unsetting a caller's local variable uncovers the one that it hid.
      else if (isLocalIn(frame.call?.caller, name) || (frame.call && scope.sometimes(exportKey(name))))
        stopFollowing(frame);
      else
        for (const key of [name, exportKey(name), attributeKey(name)])
          scope.set(key, key === name ? [] : undefined);
    }
  }
  return ended(frame);
};

const printf: Builtin = (frame, args) => {
  const [first = "", ...rest] = args;
  // `%n` assigns to the variable that its argument names.
  if (args.some((arg) => /%[-\d.]{0,9}n/.test(arg)))
    for (const name of args.filter(isName)) frame.machine.scope.forget(name);
  if (!first.startsWith("-v")) return startProgram(frame, ["printf", ...args]);
  const name = first === "-v" ? (rest.shift() ?? "") : first.slice(2);
  if (rest.length > 0) store(frame, name, frame.machine.exec(["printf", ...rest]).split("\0", 1)[0] ?? "");
  return ended(frame);
};

const getopts: Builtin = (frame, [, name = "", ...given]) => {
  const value =
    shuffled(given.length > 0 ? given : itemsOf(frame.machine.scope.get(ARGUMENTS)))[1] ?? UNKNOWN;
  store(frame, name, UNKNOWN);
  store(frame, "OPTARG", value);
  return ended(frame);
};

const wait: Builtin = (frame, args) => {
  const at = args.findIndex((arg) => /^-\w*p/.test(arg));
  if (at >= 0) store(frame, args[at]?.replace(/^-\w*?p/, "") || (args[at + 1] ?? ""), UNKNOWN);
  return ended(frame);
};

const calculates: Builtin = (frame, args) => {
  for (const arg of args) {
    runSubscript(frame, arg);
    calculate(frame, arg);
  }
  return ended(frame);
};

/** `test -v 'a[i++]'` works out the subscript. */
const test: Builtin = (frame, args) =>
  calculates(
    frame,
    args.filter((arg, at) => args[at - 1] === "-v" && arg.includes("[")),
    [],
  );

/** A status that is left out is the last command's, which is not known. */
function jumpWith(frame: Frame, targets: Jump[] | undefined, args: readonly string[]): Outcome {
  if (!targets) return failed(frame);
  const status = integerOf(args[0] ?? "");
  frame.shell.jumps++;
  targets.push({ state: here(frame), succeeds: status === undefined ? undefined : status % 256 === 0 });
  if (args.length <= 1) return NEVER;
  mayAbort(frame);
  return ended(frame);
}

function leavesLoop(way: "breaks" | "continues"): Builtin {
  return (frame, args) => {
    const { loops } = frame;
    const given = args.length > 1 ? undefined : integerOf(args[0] ?? "1");
    const count = given !== undefined && given > 0 ? given : undefined;
    const own = loops.filter(({ isOutside }) => !isOutside);
    frame.shell.jumps++;
    if (count === undefined) {
      for (const loop of own) for (const states of [loop.breaks, loop.continues]) states.push(here(frame));
      mayAbort(frame);
      return ended(frame);
    }
    own[Math.min(count, own.length) - 1]?.[way].push(here(frame));
    if (count > own.length && own.length < loops.length) mayExit(frame);
    return own.length > 0 ? NEVER : ended(frame);
  };
}

/** `hash -p` and `enable` change what a command's name means. */
const renames =
  (name: string, option: RegExp): Builtin =>
  (frame, args) => {
    if (args.some((arg) => option.test(arg) || !isKnown(arg.charAt(0))) && args.length > 1)
      frame.machine.emit("unknown", `it changes what a command means, with ${name}`, {});
    return ended(frame);
  };

const reports: Builtin = (frame) => {
  print(frame, frame.sink ? UNKNOWN : "");
  return ended(frame);
};

const TABLE: Record<string, Builtin> = {
  ": true": succeeded,
  false: failed,
  "unalias disown": ended,
  "umask ulimit jobs fg bg": reports,
  "test [": test,
  "source .": source,
  "command builtin": command,
  "mapfile readarray": (frame, args, words) => mapfile(frame, args, words),
  let: calculates,
  hash: renames("hash", /^-\w*p/),
  enable: renames("enable", /^-\w*[nfd]/),
  exit: (frame, args) => jumpWith(frame, frame.shell.exits, args),
  return: (frame, args) => {
    // Outside a function, bash goes on and other shells end.
    if (!frame.returns) mayExit(frame);
    return jumpWith(frame, frame.returns, args);
  },
  break: leavesLoop("breaks"),
  continue: leavesLoop("continues"),
  eval: (frame, args) =>
    evaluate(frame, (stdin) => frame.machine.evaluate(args.slice(Number(args[0] === "--")).join(" "), stdin)),
};

let builtins: Map<string, Builtin> | undefined;

/** The table is built on first use, since these modules import each other. */
export function builtinNamed(name: string): Builtin | undefined {
  builtins ??= new Map([
    ...Object.entries({
      ...TABLE,
      cd,
      pushd,
      popd,
      dirs,
      read,
      exec,
      set,
      shopt,
      shift,
      trap,
      alias,
      unset,
      printf,
      getopts,
      wait,
    }).flatMap(([names, builtin]) => names.split(" ").map((each) => [each, builtin] as const)),
    ...[...DECLARATIONS].map((each): [string, Builtin] => [
      each,
      (frame, args) => declare(frame, each, args),
    ]),
  ]);
  return builtins.get(name);
}
