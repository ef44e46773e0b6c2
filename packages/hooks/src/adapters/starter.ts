import { readFileSync, readlinkSync } from "node:fs";

const TERMINAL = /^\/dev\/(pts\/|tty)/;

/**
 * Whether the client that started this hook shows its interface. Clients tell their hooks nothing of their mode,
 * so the process is looked at. Undefined where there is no `/proc`, or when it is some other program.
 */
export function showsItsInterface(
  program: string,
  headlessFlag: RegExp,
  pid: number | string = process.ppid,
  shellsToSkip = 2,
): boolean | undefined {
  try {
    const argv = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    if (argv[0]?.endsWith("sh") && argv.includes("-c")) {
      const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
      if (parent === undefined || shellsToSkip === 0) return undefined;
      return showsItsInterface(program, headlessFlag, parent, shellsToSkip - 1);
    }
    if (!argv.slice(0, 4).some((word) => word.includes(program))) return undefined;
    return (
      !argv.some((word) => headlessFlag.test(word)) &&
      [0, 1].every((fd) => TERMINAL.test(readlinkSync(`/proc/${pid}/fd/${fd}`)))
    );
  } catch {
    return undefined;
  }
}
