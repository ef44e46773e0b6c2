import { isKnown, OBSCURED, withoutMarks } from "../../text.js";
import { deletes, persists, when } from "../actions.js";
import type { Action, Program } from "../program.js";
import { says } from "./common.js";

/** Windows programs take either kind of slash. A network or device path keeps its own spelling. */
export function windowsPath(path: string): string {
  return path.startsWith("\\\\") ? path : path.replaceAll("\\", "/");
}

const isPrefix = (word: string, name: string, shortest: number): boolean =>
  word.length >= shortest && name.startsWith(word);
const TAKES_VALUE = /^(?:ex|ep$|w|inp|if$|o|v|conf|settings|psc)/;

const startsPowerShell: Action = (run) => {
  const { args, machine, stdin } = run;
  const evaluate = (code: string): void => run.print(machine.runCode("powershell", code, { stdin }));
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    const option = /^(?:--?|\/)([a-z]+)$/i.exec(word)?.[1]?.toLowerCase();
    const next = args[at + 1] ?? "";
    if (option === undefined ? /\.ps1$/i.test(word) : isPrefix(option, "file", 1)) {
      const script = option === undefined ? at : at + 1;
      return run.print(
        machine.runFile("powershell", windowsPath(args[script] ?? ""), {
          args: args.slice(script + 1),
          stdin,
        }),
      );
    }
    if (option === undefined) return evaluate(word === "-" ? (stdin ?? "") : args.slice(at).join(" "));
    if (isPrefix(option, "command", 1) || option === "cwa") {
      return evaluate(next === "-" ? (stdin ?? "") : args.slice(at + 1).join(" "));
    }
    if (option === "ec" || isPrefix(option, "encodedcommand", 1)) {
      return evaluate(
        isKnown(next) ? withoutMarks(Buffer.from(next, "base64").toString("utf16le")) : OBSCURED,
      );
    }
    if (TAKES_VALUE.test(option)) at++;
  }
  if (stdin) evaluate(stdin);
};

const startsCmd: Action = (run) => {
  // Git Bash needs `//c`.
  const at = run.args.findIndex((word) => /^\/\/?[ckr]/i.test(word));
  const words = [run.args[at]?.replace(/^\/+./, "") ?? "", ...run.args.slice(at + 1)].filter(Boolean);
  const line = words
    .map((word, index) => (index > 0 && /^[^" ]* [^"]*$/.test(word) ? `"${word}"` : word))
    .join(" ");
  run.print(run.machine.runCode("cmd", at < 0 ? (run.stdin ?? "") : line));
};

const copiesTree: Action = (run) => {
  const [source, destination] = run.operands.map(windowsPath);
  if (source === undefined || destination === undefined) return;
  const { files } = run.machine;
  if (run.has("/mir /purge")) files.delete(`${destination}/*`, { recursive: true });
  files.copy(source, destination, { recursive: true, keep: true });
  if (run.has("/move /mov")) files.move(source, destination, { keep: true });
};

const isUrl = (word: string): boolean => /^(?:https?|ftp):/i.test(word);

const downloads: Action = (run) => {
  const at = run.args.findIndex(isUrl);
  if (at < 0) return;
  const content = run.machine.network.fetch(run.args[at] ?? "");
  const path = run.args[at + 1];
  if (path) run.machine.files.write(windowsPath(path), content);
};

export const windowsPrograms = (): readonly Program[] => [
  { names: "pwsh powershell", windows: true, style: "slash", does: startsPowerShell },
  { names: "cmd", windows: true, style: "words", does: startsCmd },
  { names: "robocopy xcopy", windows: true, style: "slash", dryRun: "/l", does: copiesTree },
  {
    names: "sdelete sdelete64",
    windows: true,
    style: "words",
    values: "-p",
    does: deletes((run) => run.operands.map(windowsPath), "-s -r", true),
  },
  {
    names: "certutil bitsadmin",
    windows: true,
    does: when(says(/-addstore.* root\b/i), persists, downloads),
  },
  {
    names: "mshta regsvr32 rundll32 msiexec wscript cscript",
    windows: true,
    does: when(says(/https?:\/\/|(?:java|vb)script:/i), (run) =>
      run.machine.emit("run", run.describe(), { source: "remote" }),
    ),
  },
  {
    names: "forfiles",
    windows: true,
    style: "slash",
    values: "/p /m /c /d",
    does: (run) => {
      const files = `"${run.value("/p") ?? "."}\\${run.has("/s") ? "**\\" : ""}${run.value("/m") ?? "*"}"`;
      run.print(
        run.machine.runCode(
          "cmd",
          (run.value("/c") ?? "").replace(/@(?:path|file|relpath)/gi, () => files),
        ),
      );
    },
  },
];
