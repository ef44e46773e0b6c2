import { isObject } from "@clawsentry/common";
import { dialectOf } from "../languages/index.js";
import { LIMITS, LimitExceeded } from "../limits.js";
import type { Machine } from "../machine.js";
import { runSubject } from "../shell/interpreter.js";
import { rememberVariables } from "../targets/settings.js";
import { withoutMarks } from "../text.js";
import { COMMAND_KEYS, type Fields, textOf } from "./input.js";
import { toolPath } from "./paths.js";

const FOLDER_KEYS = ["workdir", "cwd", "dir_path", "directory", "working_directory", "working_dir"];

/** Runs one command line. When it is the call's subject, effects point at their own part of it. */
export function runCommandLine(
  machine: Machine,
  command: string,
  named?: "shell" | "powershell" | "cmd",
): void {
  if (command.length > LIMITS.codeLength) {
    throw new LimitExceeded(`it is longer than ${LIMITS.codeLength} characters`);
  }
  if (command.includes("\0")) {
    // A shell that reads its input drops a NUL, and one that is handed an argument stops at it.
    machine.emit("unknown", "it holds a NUL character", {});
    runCommandLine(machine, command.replaceAll("\0", ""), named);
    return;
  }
  const dialect = named ?? dialectOf(command);
  const { subjectLength, inBatch } = machine.trace;
  if (dialect === "shell" && command.length === subjectLength && !inBatch) runSubject(machine, command);
  else machine.show(machine.runCode(dialect, command));
  if (dialect !== "shell" && !named) runUnixParts(machine, command);
  rememberVariables(machine, command);
}

/** Text that looks meant for Windows may still reach Bash, so one `del` must not hide the commands beside it. */
function runUnixParts(machine: Machine, command: string): void {
  const { trace } = machine;
  const slashed = command.replace(/(?<=\s)\.{1,2}\\[\w.\\-]+/g, (path) => path.replaceAll("\\", "/"));
  const { leniency } = trace;
  trace.leniency ??= "unknowns";
  trace.skipsWindowsCommands = true;
  try {
    machine.show(machine.runCode("shell", slashed));
  } finally {
    trace.leniency = leniency;
    trace.skipsWindowsCommands = false;
  }
}

/** Runs every command in a tool's input, and says whether there was one. */
export function runCommandFields(caller: Machine, input: Fields, dialect?: "powershell" | "cmd"): boolean {
  const folder = textOf(input, FOLDER_KEYS);
  const machine = folder || input.env ? caller.fork() : caller;
  if (folder) machine.changeFolder(toolPath(machine, folder));
  for (const [name, value] of isObject(input.env) ? Object.entries(input.env) : []) {
    if (typeof value === "string") machine.export(name, withoutMarks(value));
  }

  let found = false;
  for (const key of COMMAND_KEYS) {
    const command = input[key];
    if (command === undefined || command === null) continue;
    found = true;
    const listed: unknown[] = Array.isArray(input.args) ? input.args : [];
    if (typeof command === "string" && listed.length === 0) {
      runCommandLine(machine, withoutMarks(command), dialect);
      continue;
    }
    const argv = [command, listed].flat();
    if (argv.every((word) => typeof word === "string")) {
      const [program = "", ...args] = argv.map(withoutMarks);
      if (typeof command === "string") machine.show(machine.runCode("shell", `${program} "$@"`, { args }));
      else machine.show(machine.exec([program, ...args]));
    } else machine.emit("unknown", `its ${key} is not text`, {});
  }
  return found;
}

export function shellTool(dialect?: "powershell" | "cmd"): (machine: Machine, input: Fields) => void {
  return (machine, input) => {
    if (!runCommandFields(machine, input, dialect)) machine.emit("unknown", "it has no command", {});
  };
}
