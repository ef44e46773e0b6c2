import { matchesPattern } from "../paths/glob.js";
import { isKnown, rearranged } from "../text.js";
import { expandPattern, expandText, runExpansions } from "./expand.js";
import type { Frame } from "./frame.js";
import { isExact } from "./lists.js";
import type { ParameterExpansionPart } from "./syntax.js";

type Trim = "#" | "##" | "%" | "%%";

/** Trimming tries every prefix, so it is done only on values the size of a path. */
const MAX_TRIMMED_LENGTH = 256;

/** What an operation such as `${name%.txt}` does to a text. */
export function textChange(
  frame: Frame,
  operation: NonNullable<ParameterExpansionPart["operation"]>,
): (text: string) => string {
  const { trace } = frame.machine;
  switch (operation.type) {
    case "Remove": {
      const pattern = expandPattern(frame, operation.operand);
      return (text) => {
        if (pattern === undefined || Math.max(text.length, pattern.length) > MAX_TRIMMED_LENGTH)
          return rearranged(text);
        trace.spendSquare(text.length, text.length * pattern.length);
        return trim(text, pattern, operation.operator) ?? rearranged(text);
      };
    }
    case "Replace": {
      const { operator } = operation;
      const pattern = expandPattern(frame, operation.pattern);
      const added = expandText(frame, operation.replacement);
      // What `&` and a backslash mean there depends on the shell's version, and `#` from a variable anchors.
      const isPlain =
        pattern !== undefined && isExact(pattern) && !/^[#%]/.test(pattern) && !/[&\\]/.test(added);
      return (text) => {
        if (!isPlain || !isExact(text)) return rearranged(`${text}/${added}`);
        trace.spend((text.length / (pattern.length || 1)) * added.length);
        if (operator === "/#") return text.startsWith(pattern) ? added + text.slice(pattern.length) : text;
        if (operator === "/%")
          return text.endsWith(pattern) ? text.slice(0, text.length - pattern.length) + added : text;
        return pattern === ""
          ? text
          : text[operator === "//" ? "replaceAll" : "replace"](pattern, () => added);
      };
    }
    case "CaseModification": {
      const { operator, operand } = operation;
      if (operand) expandText(frame, operand);
      const convert = (text: string) => (operator[0] === "^" ? text.toUpperCase() : text.toLowerCase());
      return (text) => {
        if (operand?.text || !isExact(text) || /[^\0-~]/.test(text)) return rearranged(text);
        return operator.length === 2 ? convert(text) : convert(text.charAt(0)) + text.slice(1);
      };
    }
    default:
      runExpansions(frame, operation);
      return (text) => {
        // As a prompt, the text has its substitutions run.
        if (operation.type === "Transform" && operation.operand.text === "P")
          frame.machine.fork().evaluate(`: "${text}"`, "");
        return rearranged(text);
      };
  }
}

/** Undefined when the result hangs on what a wildcard or an unknown part of the text stands for. */
function trim(text: string, pattern: string, operator: Trim): string | undefined {
  // No wildcard stands for a slash.
  const cutsAtSlash =
    isKnown(text) && (pattern === "*/" ? operator[0] === "#" : pattern === "/*" && operator[0] === "%");
  const isSure = isExact(text) || cutsAtSlash;
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 2 ? text.length - step : step;
    const cut = operator[0] === "#" ? length : text.length - length;
    const [head, tail] = [text.slice(0, cut), text.slice(cut)];
    const [removed, kept] = operator[0] === "#" ? [head, tail] : [tail, head];
    if (!matchesPattern(pattern, removed)) continue;
    return isSure || (isExact(removed) && (operator.length === 1 || isExact(pattern))) ? kept : undefined;
  }
  if (isSure) return text;
  // A plain pattern is no match for an end of the text that is known.
  const end = operator[0] === "#" ? text.slice(0, pattern.length) : text.slice(-pattern.length);
  return isExact(pattern) && isExact(end) ? text : undefined;
}
