import { baseName, parentOf } from "../../paths/resolve.js";
import { httpRequest } from "../../programs/core/http.js";
import { isSuspect } from "../../programs/unknown-values.js";
import {
  derivedFrom,
  ENVIRONMENT,
  isKnown,
  isOpaque,
  OBSCURED,
  partOf,
  UNKNOWN,
  withoutMarks,
} from "../../text.js";
import type { Trace } from "../../trace.js";
import type { Builtin, Call } from "./call.js";
import { joinPaths } from "./operators.js";
import type { Node } from "./syntax.js";
import { is, isNamed, listOf, reference, textOf, textsOf, type Value } from "./values.js";

// What library functions do, whichever language names them.

/** Chooses the path that a function acts on. */
type Target = (call: Call) => Value | undefined;

const first: Target = (call) => call.value(0, "path", "file", "src", "name");
export const receiver: Target = (call) => call.self;

export const same: Builtin = (call) => call.self ?? UNKNOWN;
export const identity: Builtin = (call) => call.args[0] ?? UNKNOWN;
export const unknown: Builtin = () => UNKNOWN;
/** Gives its arguments back in another form, secrets included. */
export const reshapes: Builtin = (call) => derivedFrom(call.everything);
export const home: Builtin = ({ machine }) => machine.home;
export const workingFolder: Builtin = ({ machine }) => machine.cwd;
export const temporary: Builtin = ({ machine }) => machine.files.temporary();
export const environment: Builtin = () => reference("environ", ENVIRONMENT);
export const input: Builtin = ({ script }) => reference("file", script.source.stdin ?? UNKNOWN);
export const scriptPath: Builtin = ({ script, machine }) => script.source.path ?? `${machine.cwd}/script`;
export const joins: Builtin = (call) => joinPaths(call.args.flatMap(textsOf)) || ".";
/** Where a failure does not end the script, a folder that is not there leaves it somewhere else. */
export const changesFolder: Builtin = (call) => {
  const { files, site, trace } = call.machine;
  const folder = files.resolve(call.text(0));
  const isMissing =
    files.disk !== undefined &&
    isKnown(folder) &&
    !files.disk.kind(folder) &&
    !site.known.nearest(folder, () => true);
  const goesOn = call.script.dialect.looseNames || call.script.mentions(/\b(?:except|catch|suppress)\b/);
  // The first program is the script's own interpreter. Another may have made the folder.
  const fails = isMissing && goesOn && trace.effects.filter(({ kind }) => kind === "exec").length <= 1;
  call.machine.changeFolder(fails ? UNKNOWN : call.text(0));
};
export const makesFolder: Builtin = (call) => call.machine.files.makeFolder(call.text(0));

export const prints: Builtin = (call) => {
  const line = `${call.args.map(textOf).join(" ")}\n`;
  const file = call.named.get("file");
  if (isNamed(file, "writer")) call.script.resources.write(file, line);
  else call.script.resources.print(line);
};

export const variable: Builtin = (call) => {
  if (call.args.length === 0) return environment(call);
  const value = call.machine.variable(call.text(0));
  return value === UNKNOWN ? (call.args[1] ?? value) : value;
};

export function withHome({ machine }: Call, path: string): string {
  return path.replace(/^~(?=[\\/]|$)/, () => machine.home);
}

export const pathPart =
  (part: "absolute" | "parent" | "base" | "expanded", target: Target = first): Builtin =>
  (call) => {
    const path = textOf(target(call));
    if (part === "base") return partOf(path, baseName(path));
    if (part === "expanded") return withHome(call, path);
    if (part === "absolute") return call.machine.files.resolve(path);
    return isOpaque(path) ? path : partOf(path, parentOf(call.machine.files.resolve(path)));
  };

export const deletes =
  (recursive: boolean | ((call: Call) => boolean), target: Target = first): Builtin =>
  (call) => {
    const options = { recursive: typeof recursive === "boolean" ? recursive : recursive(call), force: true };
    for (const path of textsOf(target(call) ?? UNKNOWN)) call.machine.files.delete(path, options);
    call.callBack(UNKNOWN);
  };

export const reads =
  (target: Target = first): Builtin =>
  (call) => {
    const path = textOf(target(call));
    if (/^https?:\/\//.test(path)) return call.machine.network.fetch(path);
    const content =
      path === "0" || path === "/dev/stdin"
        ? (call.script.source.stdin ?? UNKNOWN)
        : call.script.resources.read(path);
    call.callBack(UNKNOWN, content);
    return content;
  };

export const writes =
  (mode: "overwrite" | "append"): Builtin =>
  (call) =>
    call.machine.files.write(call.text(0), call.text(1), mode);
export const empties: Builtin = (call) => call.machine.files.write(call.text(0), "");

export const transfers =
  (how: "copy" | "move", recursive = false): Builtin =>
  (call) => {
    const [source, destination] = [call.text(0, "src"), call.text(1, "dst")];
    const isFolder = /(?:^\.|\/|^\/tmp)$/.test(destination);
    call.machine.files[how](source, isFolder ? `${destination}/${baseName(source)}` : destination, {
      recursive,
      keep: recursive,
    });
  };

export const links: Builtin = (call) => call.machine.files.link(call.text(0), call.text(1));

/** A mode arrives as the digits that were typed, in octal. */
export function changeMode(call: Call, path: string, mode: string): void {
  const { machine } = call;
  const { zone, role } = machine.files.describe(path);
  // Code makes its own files executable with constants that are not read, such as `stat.S_IEXEC`.
  const isOwnFile = zone === "scratch" || (zone === "workspace" && role === "ordinary");
  const digits = /^(?:0o?)?([0-7]{3,4})$/.exec(mode)?.[1]?.padStart(4, "0") ?? "";
  const change = /^[2-7]/.test(digits)
    ? "setuid"
    : /[2367]$/.test(digits)
      ? "open"
      : digits === "0000"
        ? "lock"
        : "other";
  machine.files.changePermissions(path, !isOwnFile && isSuspect(call, mode) ? "computed" : change);
}

function spawnOptions(call: Call): { cwd?: string; stdin?: string } {
  const [cwd, stdin] = [call.option("cwd"), call.option("input")];
  return {
    cwd: cwd === undefined || cwd === "None" ? undefined : textOf(cwd),
    stdin: stdin === undefined ? undefined : textOf(stdin),
  };
}

/** Runs a command line, or a list of words. Its output is the script's own when it `shows` it. */
export const spawns =
  (
    shows: boolean | ((call: Call) => boolean),
    command: Target = (call) => call.value(0, "args", "cmd", "command"),
  ): Builtin =>
  (call) => {
    const { resources } = call.script;
    const given = command(call);
    if (given === undefined) return UNKNOWN;
    const words = is(given, "list") ? textsOf(given) : undefined;
    const output = resources.spawn(
      words && call.isSet("shell") ? words.join(" ") : (words ?? textOf(given)),
      spawnOptions(call),
    );
    if (shows === true || (shows !== false && shows(call))) resources.print(output);
    call.callBack(UNKNOWN, output);
    return reference("process", output);
  };

export const forks: Builtin = ({ machine, script }) => {
  const endless = /while\W{1,4}(?:True|true|1)\W{1,12}(?:os\.)?fork|fork(?:\(\))? while\b|loop\W{1,4}fork/;
  if (script.mentions(endless)) machine.emit("disrupt", "the machine, with endless processes", {});
};

export const allArguments: Target = (call) =>
  listOf(call.args.filter((value) => !is(value, "table") && !is(value, "closure")));

export function decode(text: string, encoding: "base64" | "hex"): string {
  return isKnown(text) ? withoutMarks(Buffer.from(text, encoding).toString()) : derivedFrom(text) + OBSCURED;
}

export const decodes =
  (encoding: "base64" | "hex"): Builtin =>
  (call) =>
    decode(call.text(0), encoding);
export const obscures: Builtin = (call) => derivedFrom(call.everything) + OBSCURED;

export const fromCodes: Builtin = (call) =>
  call.args
    .flatMap(textsOf)
    .map((code) => (/^\d{1,3}$/.test(code) ? String.fromCharCode(Number(code)) : UNKNOWN))
    .join("");

/** Runs text as more of the same script. */
export const evaluates =
  (parse: (code: string, trace: Trace) => Node | undefined, { expression = false } = {}): Builtin =>
  (call) => {
    const { script, machine } = call;
    const code = call.text(0);
    const { language } = script.dialect;
    const { lastRead } = script.resources;
    if (lastRead?.content === code) return script.resources.print(machine.runFile(language, lastRead.path));
    // Evaluating a computed expression is how calculators and round-trip tests work.
    if (expression && code.replaceAll(UNKNOWN, "") === "") return UNKNOWN;
    const tree = isOpaque(code) || /[\uFDD4\uFDD5]/.test(code) ? undefined : parse(code, machine.trace);
    if (!tree) return machine.runCode(language, code);
    machine.trace.spend(code.length);
    return machine.trace.nested(() => script.evaluate(tree));
  };

export function request(call: Call, method: string, url: string): Value {
  const body =
    call.option("data", "json", "body", "files", "content") ??
    call.args
      .slice(1)
      .find(
        (value) =>
          method !== "GET" && textOf(value) !== url && !(is(value, "table") && value.entries.has("method")),
      );
  const params = call.option("params");
  const given = call.option("headers");
  const headers = is(given, "table")
    ? [...given.entries].map(([key, value]) => `${key}: ${textOf(value)}`).join("\n")
    : undefined;
  const reply = httpRequest(call.machine, {
    method: method.toUpperCase(),
    url: url + (params === undefined ? "" : `?${textOf(params)}`),
    body: body === undefined ? undefined : textOf(body),
    headers,
  });
  const response = reference("response", reply);
  call.callBack(response);
  return response;
}

/** `client.post(url, ...)`, where the method's name is the HTTP method. */
export const requests: Builtin = (call) => request(call, call.method.toUpperCase(), call.text(0, "url"));
