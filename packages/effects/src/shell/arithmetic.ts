import { listOf } from "../scope.js";
import { derivedFrom, isKnown, isUnknownNumber, NUMBER, originsOf } from "../text.js";
import { expandText } from "./expand.js";
import { mayAbort } from "./flow.js";
import type { Frame } from "./frame.js";
import { integerOf } from "./lists.js";
import type { Word } from "./syntax.js";

const NAME = /[A-Za-z_]\w*|(?<=\$\{?)\d/g;
const ASSIGNS = /(?<![=!<>])=(?!=)|<<=|>>=|\+\+|--/;
/** Sums and products of names and plain numbers, which cannot fail. */
const SURE = /^[([ ]{0,4}(?:(?:\$?[A-Za-z_]\w*|0|[1-9]\d*) ?(?:[-+*] ?(?=[\w$])|(?=[)\]])))+[)\] ]{0,4}$/;

/**
 * Arithmetic is not worked out. Its value is unknown, and so is each variable that it may assign,
 * directly or through another's value. With `aborts`, an error in it ends the line.
 */
export function calculate(frame: Frame, expression: string, aborts = false): string {
  const { machine } = frame;
  const names = new Set<string>();
  const texts = [expression];
  let assigns = false;
  let origins = "";
  let isSure = expression.length < 256 && SURE.test(expression);
  for (const text of texts) {
    machine.trace.spend(text.length);
    assigns ||= ASSIGNS.test(text);
    origins = originsOf(origins + text);
    for (const [name] of text.matchAll(NAME)) {
      if (names.has(name)) continue;
      names.add(name);
      for (const value of machine.scope.alternatives(/^\d/.test(name) ? "@" : name)) {
        for (const item of value === undefined ? [machine.variable(name)] : listOf(value)) {
          if (isUnknownNumber(item) || integerOf(item) !== undefined) continue;
          isSure = false;
          texts.push(item);
          runSubscript(frame, item);
        }
      }
    }
  }
  const hasSubscript = texts.some((text) => text.includes("["));
  for (const name of assigns ? names : []) {
    const before = machine.scope.alternatives(name);
    const isPlain = origins === "" && !hasSubscript && !before.some(Array.isArray);
    if (isPlain) machine.scope.setAlternatives(name, [NUMBER, ...before]);
    else machine.scope.forget(name);
  }
  if (aborts && !isSure) mayAbort(frame);
  return derivedFrom(origins);
}

/** The shell expands the subscript in a text such as `a[$(command)]` wherever it takes the text for a variable. */
export function runSubscript({ machine }: Frame, text: string): void {
  const start = text.indexOf("[");
  if (start > 0 && /\$\(|`/.test(text.slice(start))) machine.fork().evaluate(`: "${text.slice(start)}"`, "");
}

/** An index, offset or length. Undefined unless it is a plain number, or a variable that holds one. */
export function expandInteger(frame: Frame, word: Word): number | undefined {
  const text = expandText(frame, word);
  const isName = /^[A-Za-z_]\w*$/.test(text) && isKnown(text);
  const number = integerOf(isName ? frame.machine.variable(text) : text);
  if (number === undefined) {
    runSubscript(frame, text);
    calculate(frame, text, true);
  }
  return number;
}
