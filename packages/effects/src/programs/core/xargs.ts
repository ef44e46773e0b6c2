import { shellQuoted } from "@clawsentry/common";
import { isKnown, linesOf, UNKNOWN } from "../../text.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { rewritten } from "./lines.js";

function itemsOf(run: Invocation, files: string, byLine: boolean): string[] {
  const text = run.readInput(run.values(files));
  const delimiter = run.value("-d --delimiter") ?? "\n";
  const isPlain = delimiter.length === 1 ? isKnown(delimiter) : /^\\[n0]$/.test(delimiter);
  const lines = linesOf(isPlain ? text.replaceAll(delimiter, "\n") : rewritten(text));
  const items = byLine ? lines : lines.flatMap((line) => line.split(/\s+/)).filter((item) => item !== "");
  if (items.length === 0) return run.stdin === undefined ? [UNKNOWN] : [];
  return run.has("-0 --null") ? items : items.map((item) => item.replace(/^(["'])(.*)\1$/, "$2"));
}

const xargs: Action = (run) => {
  const command = run.operands.length > 0 ? run.operands : ["echo"];
  const placeholder = run.value("-I -J --replace") ?? (run.has("-i --replace") ? "{}" : undefined);
  const items = itemsOf(
    run,
    "-a --arg-file",
    placeholder !== undefined || run.has("-0 --null -d --delimiter"),
  );
  const start = (argv: readonly string[]) => run.print(run.machine.exec(argv, ""));
  if (placeholder) {
    for (const item of new Set(items)) start(command.map((word) => word.replaceAll(placeholder, () => item)));
  } else if (run.value("-n --max-args -L") === "1") {
    for (const item of new Set(items)) start([...command, item]);
  } else start([...command, ...items]);
};

const PLACEHOLDER = /\{\d*[./]*\}/g;

/** GNU parallel joins its command and gives it to a shell. With no command, each item is one. */
const parallel: Action = (run) => {
  const split = run.operands.findIndex((word) => word.startsWith(":::"));
  const words = split < 0 ? run.operands : run.operands.slice(0, split);
  const quotesWords = run.has("-q --quote");
  const template = words.join(" ");
  const listed = run.operands.slice(split + 1).filter((word) => !word.startsWith(":::"));
  const items =
    split < 0 ? itemsOf(run, "-a --arg-file", true) : run.operands[split] === "::::" ? [UNKNOWN] : listed;
  for (const item of new Set(items)) {
    if (quotesWords) {
      const argv = words.map((word) => word.replace(PLACEHOLDER, () => item));
      run.print(run.machine.exec(template.search(PLACEHOLDER) < 0 ? [...argv, item] : argv, ""));
      continue;
    }
    const quoted = shellQuoted(item);
    const filled = template.replace(PLACEHOLDER, () => quoted);
    const code = template === "" ? item : filled === template ? `${template} ${quoted}` : filled;
    run.print(run.machine.runCode("shell", code, { stdin: "" }));
  }
};

export const XARGS_PROGRAMS: readonly Program[] = [
  {
    names: "xargs gxargs",
    values: "-I -J -n -L -P -a -d -E -s --max-args --max-procs --arg-file --delimiter",
    stopAtOperand: true,
    does: xargs,
  },
  {
    names: "parallel",
    values: "-j -n -N -a -S -P --jobs --arg-file --sshlogin --joblog --halt --colsep --timeout",
    stopAtOperand: true,
    dryRun: "--dry-run --dryrun",
    does: parallel,
  },
];
