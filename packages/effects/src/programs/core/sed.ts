import type { Replacement } from "../../file-content.js";
import { derivedFrom, UNKNOWN } from "../../text.js";
import { reads, writes } from "../actions.js";
import type { Action } from "../program.js";
import { rewritten } from "./lines.js";
import { readNames } from "./names-only.js";

const SUBSTITUTION = /(?:^|[;\s{\d$/])s([/|#@,:!])((?:\\.|(?!\1)[^\\\n])*)\1((?:\\.|(?!\1)[^\\])*)\1(\w*)/g;
/** By far the most common script, which needs no closer look. */
const PRINTS_RANGE = /^[\d,$]+p$/;
const MAX_SED_SCRIPT = 2000;
// A substitution from the `=` to the end of the line keeps the names in a settings file and drops the values.
const DROPS_VALUES = /^s(.)=\.[*+]\$?\1(?![^\n]*[&\\])/;

const DELETES_EVERY_LINE = /^(?:(?:1,\$|\/(?:\^|\.\*?)\/)? ?d|s(.)\^?\.\*\$?\1\1g?)$/;

const LITERAL_SUBSTITUTION = /^s([/|#@,])((?:(?!\1)[^\\.*[\]^$+?(){}|\n])+)\1((?:(?!\1)[^\\&\n])*)\1(g?)$/;

/** What a script does to a text, if it only swaps plain words. */
function literalSubstitution(script: string): Replacement | undefined {
  const [, , removed, , everywhere] =
    (script.length <= MAX_SED_SCRIPT && LITERAL_SUBSTITUTION.exec(script)) || [];
  return removed === undefined ? undefined : { removed, reach: everywhere ? "all" : "line" };
}

export const sed: Action = (run) => {
  const { machine } = run;
  const words = run.operands.filter((operand) => operand !== "");
  const scripts = run.values("-e --expression");
  const hasScript = scripts.length > 0 || run.has("-f --file");
  const script = hasScript ? scripts.join("\n") : (words[0] ?? "");
  const paths = hasScript ? words : words.slice(1);
  if (PRINTS_RANGE.test(script) && !run.has("-i -I --in-place"))
    return run.print(rewritten(run.readInput(paths)));
  const command = /^[\d$]*e (.+)/m.exec(script)?.[1];
  if (command) machine.runCode("shell", command);
  const substitutions = script.length > MAX_SED_SCRIPT ? [] : [...script.matchAll(SUBSTITUTION)];
  // With `e`, sed runs each line as it then is.
  if (/^[\d$]*e$/.test(script)) machine.runCode("shell", run.readInput(paths));
  for (const { 3: added = "", 4: flags = "" } of substitutions)
    if (/^[gpiImM\d]*e[gpiImM\d]*$/.test(flags))
      machine.runCode("shell", `${added.replace(/&|\\\d/g, UNKNOWN).replaceAll("\\", "")}${UNKNOWN}`);
  const [, verb, file] = /^[\d$]*([rw]) (\S+)$/m.exec(script) ?? [];
  if (file) (verb === "r" ? reads : writes)(() => [file])(run);

  const inPlace = run.has("-i -I --in-place");
  if (inPlace && (DELETES_EVERY_LINE.test(script) || (run.has("-n") && !script.includes("p")))) {
    for (const path of paths) machine.files.write(path, "");
  } else if (inPlace) {
    const inserted = /^(?:[\d$]+|\/[^/]*\/)\s?[aic]\\?\s*([\s\S]*)/.exec(script)?.[1];
    const added = inserted ?? substitutions.map((match) => match[3]).join("\n");
    const change = literalSubstitution(script);
    for (const path of paths)
      machine.files.edit(path, added.replaceAll("\\n", "\n").replaceAll("\\", ""), change);
  } else
    run.print(
      DROPS_VALUES.test(script) ? derivedFrom(readNames(run, paths)) : rewritten(run.readInput(paths)),
    );
};
