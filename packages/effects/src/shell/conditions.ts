import { ARGUMENTS, listOf } from "../scope.js";
import { here, type Outcome, resume } from "./flow.js";
import type { Frame } from "./frame.js";
import type { SyntaxNode } from "./syntax.js";

const PLAIN_VARIABLE = /^("?)\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?::?-)?\})\1$/;
const HAS_ARGUMENTS = /^"?\$#"? (?:(-gt 0|-ge 1|-ne 0|!= 0)|-eq 0|-lt 1)$/;

/** The variable that a word consists of. */
export function variableIn(text: string): string | undefined {
  const [, , plain, braced] = PLAIN_VARIABLE.exec(text) ?? [];
  return plain ?? braced;
}

/** The words of a simple test. In `[ ]`, an unquoted variable may vanish, so it says nothing. */
function wordsOfTest(node: SyntaxNode): string[] {
  if (node.type === "TestCommand") {
    const test = node.expression;
    if (test.type === "TestUnary") return [test.operator, test.operand.text];
    return test.type === "TestBinary" ? [test.left.text, test.operator, test.right.text] : [];
  }
  if (node.type !== "Command" || (node.name?.text !== "[" && node.name?.text !== "test")) return [];
  const words = node.args.map(({ text }) => text).slice(0, node.name.text === "[" ? -1 : undefined);
  return words.length === 3 || words.at(-1)?.startsWith('"') ? words : [];
}

/** After `[ -n "$d" ]` has passed, `d` is not empty. No test's result is worked out, so no branch is ruled out. */
export function narrowed(frame: Frame, node: SyntaxNode, outcome: Outcome): Outcome {
  const words = wordsOfTest(node);
  if (words.length === 0 || words.length > 3) return outcome;
  const [operator = "", operand = ""] = words.length === 1 ? ["-n", ...words] : words;
  const counted = HAS_ARGUMENTS.exec(words.join(" "));
  const name = counted
    ? ARGUMENTS
    : words.length < 3 && /^-[nzdefs]$/.test(operator)
      ? variableIn(operand)
      : undefined;
  if (name === undefined) return outcome;
  const status = (counted ? counted[1] !== undefined : operator !== "-z") ? "ok" : "failed";
  const { scope } = frame.machine;
  resume(frame, outcome[status]);
  const all = scope.alternatives(name);
  const filled = all.filter(
    (value) => value === undefined || (counted ? value.length > 0 : (listOf(value)[0] ?? "") !== ""),
  );
  if (filled.length === 0 || filled.length === all.length) return outcome;
  scope.setAlternatives(name, filled);
  return { ...outcome, [status]: [here(frame)] };
}
