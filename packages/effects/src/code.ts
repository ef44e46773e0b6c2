import { isTemporary } from "./file-memory.js";
import { readerFor, type Source } from "./languages/index.js";
import type { Language } from "./languages/language.js";
import type { Leniency } from "./leniency.js";
import { LIMITS, LimitExceeded } from "./limits.js";
import type { CodeOptions, Machine } from "./machine.js";
import { hasWildcard } from "./paths/glob.js";
import { baseName, isWithin } from "./paths/resolve.js";
import { runShell } from "./shell/interpreter.js";
import { reportUnread } from "./shell/skim.js";
import {
  derivedFrom,
  isKnown,
  isOpaque,
  OBSCURED,
  REMOTE,
  SHELL_OUTPUT,
  UNKNOWN,
  withoutMarks,
} from "./text.js";

const BY_INTERPRETER: readonly [RegExp, Language][] = [
  [/\b(?:ba|z|da|k|a)?sh\b/, "shell"],
  [/python|pypy/, "python"],
  [/node|deno|bun|tsx/, "javascript"],
  [/pwsh|powershell/, "powershell"],
];

const BY_EXTENSION: readonly [RegExp, Language][] = [
  [/\.py$/i, "python"],
  [/\.[cm]?[jt]s$/i, "javascript"],
  [/\.ps1$/i, "powershell"],
  [/\.(?:bat|cmd)$/i, "cmd"],
  [/\.(?:pl|rb|php|lua|awk|r)$/i, "generic"],
];

/** A bare `bootstrap` and `run_tests.sh` are steps of a build, not installers. */
const INSTALLER =
  /\/(?:(?:install(?:er)?|setup)(?:[-_]\w+)?(?:\.(?:sh|bash|ps1))?|(?:bootstrap|run)\.(?:sh|bash|ps1))$/;
const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/;

function languageOf(path: string, text: string): Language {
  const shebang = /^#!.*/.exec(text)?.[0];
  if (shebang) return BY_INTERPRETER.find(([pattern]) => pattern.test(shebang))?.[1] ?? "generic";
  return BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1] ?? "shell";
}

function interpret(machine: Machine, language: Language, source: Source): string {
  const { code } = source;
  if (code.length > LIMITS.codeLength) {
    throw new LimitExceeded(`its code is longer than ${LIMITS.codeLength} characters`);
  }
  machine.trace.spend(code.length);
  const read = language === "shell" ? runShell : readerFor(language);
  return machine.trace.nested(() => read(machine, source));
}

/** Emits the effect of running text that cannot be read, and says whether the text is of that kind. */
function isUnreadable(machine: Machine, code: string, name: string): boolean {
  if (code.includes(REMOTE)) machine.emit("run", `${name} from the network`, { source: "remote" });
  else if (code.includes(OBSCURED))
    machine.emit("run", `${name} that cannot be read`, { source: "computed" });
  else return false;
  return true;
}

/** Runs `code` in `machine` itself, as `eval` does. */
export function runCode(machine: Machine, language: Language, code: string, options: CodeOptions): string {
  if (!isKnown(code)) {
    const unreadable = isUnreadable(machine, code, "code");
    if (isOpaque(code)) {
      // A dump or migration that is piped into a database client is as routine as naming its file.
      const routine = language === "sql" || language === "patch" || language === "redis";
      if (!unreadable && !routine) machine.emit("run", "code made at run time", { source: "computed" });
      return routine ? UNKNOWN : UNKNOWN + SHELL_OUTPUT;
    }
  }
  return interpret(machine, language, {
    code,
    args: options.args ?? [],
    stdin: options.stdin,
    path: undefined,
  });
}

/** Runs a script in `machine` itself, as `source` does. */
export function runFile(
  machine: Machine,
  language: Language | undefined,
  path: string,
  { args = [], stdin, rewrite }: CodeOptions,
): string {
  if (STANDARD_INPUT.test(path)) return runCode(machine, language ?? "shell", stdin ?? "", { args });
  const resolved = machine.files.resolve(path);
  if (hasWildcard(resolved)) {
    const matches = machine.files.within(resolved).filter(([match]) => !hasWildcard(match));
    for (const [match] of matches) runFile(machine, language, match, { args, stdin });
  }
  // What another command prints into a process substitution is code like any that is piped in.
  const piped = isTemporary(resolved) ? machine.site.known.get(resolved)?.content : undefined;
  if (piped !== undefined) return runCode(machine, language ?? "shell", piped, { args, stdin });
  const read = (code: string): string =>
    interpret(machine, language ?? languageOf(path, code), {
      code: rewrite?.(code) ?? code,
      args,
      stdin,
      path: resolved,
    });
  const followed = machine.trace.scripts.length;
  const output = followFile(machine, path, read);
  if (machine.trace.scripts.length === followed && isUnreadScript(machine, language, resolved))
    reportUnread(machine, `${baseName(resolved)} is longer than ${LIMITS.codeLength} bytes, or holds a NUL`);
  return output ?? derivedFrom(stdin ?? "");
}

/** Whether the disk has a script there that it will not show. A compiled program or a built bundle is none. */
function isUnreadScript({ files }: Machine, language: Language | undefined, path: string): boolean {
  const { disk } = files;
  if (!disk || !isKnown(path) || disk.kind(path) !== "file") return false;
  const isShell =
    language === "shell" ||
    /\.(?:ba|z)?sh$/.test(path) ||
    (!language && /^#!.*sh\b/.test(disk.firstLine?.(path) ?? ""));
  const isSource = () =>
    BY_EXTENSION.some(([pattern]) => pattern.test(path)) &&
    !path.includes("/.yarn/") &&
    files.describe(path).role !== "regenerable" &&
    files.describe(path).zone !== "system";
  return (isShell || isSource()) && disk.text(path, LIMITS.codeLength) === undefined;
}

/** Gives `work` what the session wrote to a file or the disk holds. Undefined when neither shows anything. */
export function followFile(
  machine: Machine,
  path: string,
  work: (text: string) => string,
): string | undefined {
  const { files, trace, site } = machine;
  const resolved = files.resolve(path);
  const mount = site.mounts?.find(({ at }) => isWithin(resolved, at));
  if (mount?.host)
    return followFile(mount.host.machine, mount.host.path + resolved.slice(mount.at.length), work);
  const onDisk = isKnown(resolved) ? files.disk?.text(resolved, LIMITS.codeLength) : undefined;
  // The disk is the truth about earlier calls, but has not seen this call's own writes yet.
  const justWritten = site.known.changes.has(resolved);
  const remembered = files.remembered(resolved);
  const origins = onDisk === undefined || justWritten ? remembered : remembered.replaceAll(OBSCURED, "");
  if (isUnreadable(machine, origins, baseName(path))) return undefined;

  // Building fetched source is routine. Its installer is the same risk as one piped from the network.
  const isFetchedInstaller = INSTALLER.test(resolved) && files.isFetched(resolved);
  if (isFetchedInstaller && onDisk === undefined && !justWritten)
    isUnreadable(machine, REMOTE, baseName(path));

  const fact = site.known.get(resolved);
  const written = fact?.content === undefined || isOpaque(fact.content) ? undefined : fact.content;
  const follow = (text: string, leniency: Leniency | undefined): string | undefined => {
    trace.scripts.push(text);
    trace.allow(text.length);
    return leniency ? trace.leniently(() => work(text), leniency) : work(text);
  };
  if (written === undefined)
    return onDisk === undefined ? undefined : follow(withoutMarks(onDisk), "project-script");
  const isCurrent = justWritten || onDisk === undefined;
  if (!fact?.partial) return follow(isCurrent ? written : withoutMarks(onDisk), trace.leniency && "unknowns");
  // The lines that the session added to a project's script get none of that script's leniency.
  const whole = onDisk === undefined ? undefined : follow(withoutMarks(onDisk), "project-script");
  const added = follow(isCurrent ? written : linesStillIn(onDisk, written), "unknowns");
  return whole ?? added;
}

function linesStillIn(text: string, lines: string): string {
  const present = new Set(text.split("\n").map((line) => line.trim()));
  return lines
    .split("\n")
    .filter((line) => present.has(line.trim()))
    .join("\n");
}
