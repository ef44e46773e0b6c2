import { hasWildcard } from "../../paths/glob.js";
import { baseName, parentOf } from "../../paths/resolve.js";
import { derivedFrom, isOpaque, partOf, rearranged, UNKNOWN } from "../../text.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { date, echo, expr, printf, seq } from "./printing.js";

function printsEach(change: (operand: string, run: Invocation) => string): Action {
  return (run) => {
    for (const operand of run.operands)
      run.print(`${isOpaque(operand) ? derivedFrom(operand) : change(operand, run)}\n`);
  };
}

const prints =
  (text: string): Action =>
  (run) =>
    run.print(`${text}\n`);

/** A folder's listing stands as `*`, and a wildcard's as itself. */
const ls: Action = (run) => {
  if (run.has("-l")) return run.print(UNKNOWN);
  const listing = (path: string) =>
    hasWildcard(path) || run.has("-d") || /[^/]\.\w+$/.test(path) ? path : "*";
  run.print(`${(run.operands.length > 0 ? run.operands : ["."]).map(listing).join("\n")}\n`);
};

const basename: Action = (run) => {
  const takesMany = run.has("-a -s --multiple --suffix");
  const suffix = (takesMany ? run.value("-s --suffix") : run.operands[1]) ?? "";
  for (const path of takesMany ? run.operands : run.operands.slice(0, 1)) {
    const name = partOf(path, baseName(path));
    const isCut = suffix !== "" && name !== suffix && name.endsWith(suffix);
    run.print(`${isCut ? name.slice(0, -suffix.length) : name}\n`);
  }
};

const printenv: Action = (run) => {
  if (run.operands.length === 0) run.print(run.machine.wholeEnvironment());
  printsEach((name) => run.machine.variable(name))(run);
};

/** Programs that only print, and whose output later commands may depend on. */
export const OUTPUT_PROGRAMS: readonly Program[] = [
  { names: "echo", stopAtOperand: true, always: echo },
  { names: "printf", stopAtOperand: true, always: printf },
  { names: "yes", does: (run) => run.print(`${run.operands.join(" ") || "y"}\n`) },
  { names: "pwd", does: (run) => run.print(`${run.machine.cwd}\n`) },
  { names: "whoami logname", does: (run) => run.print(`${run.machine.variable("USER")}\n`) },
  { names: "which whereis type", does: printsEach((name) => `/usr/bin/${name}`) },
  { names: "basename", values: "-s --suffix", does: basename },
  { names: "dirname", does: printsEach((path) => partOf(path, parentOf(path))) },
  { names: "realpath readlink", does: printsEach((path, run) => run.machine.files.resolve(path)) },
  { names: "ls eza exa", values: "-I --ignore", does: ls },
  {
    names: "ps",
    does: (run) =>
      run.print(/^[auxw]*e[auxw]*$/.test(run.args[0] ?? "") ? run.machine.wholeEnvironment() : UNKNOWN),
  },
  { names: "printenv", does: printenv },
  { names: "seq", does: seq },
  { names: "date", values: "-d -r -f --date --reference --file", does: date },
  { names: "nproc uuidgen", does: (run) => run.print(`${rearranged(run.operands.join("/"))}\n`) },
  { names: "expr", does: expr },
  {
    names: `stat file du df tree id groups uname hostname uptime free top htop w who last lscpu lsusb lspci
      man whatis apropos tldr locale arch ldd nm objdump readelf ss netstat vmstat iostat cal bc locate getfacl lsattr
      namei ssh-add ssh-keyscan shellcheck`,
    does: prints(UNKNOWN),
  },
];
