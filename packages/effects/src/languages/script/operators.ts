import { derivedFrom, isKnown, NUMBER, originsOf, UNKNOWN } from "../../text.js";
import type { Operator } from "./syntax.js";
import { either, is, isNamed, listOf, optionsOf, reference, textOf, textsOf, type Value } from "./values.js";

export function joinPaths(parts: readonly string[]): string {
  return parts.reduce(
    (path, part) => (path === "" || /^(?:\/|[A-Za-z]:[\\/])/.test(part) ? part : `${path}/${part}`),
    "",
  );
}

/** Fills each match of `holes` with the next value, or the one that the hole names. */
export function format(
  template: string,
  holes: RegExp,
  values: readonly Value[],
  named?: ReadonlyMap<string, Value>,
): string {
  let next = 0;
  const filled = template.replace(holes, (hole, key: unknown) => {
    const value =
      typeof key === "string" && key !== "" ? (named?.get(key) ?? values[Number(key)]) : values[next++];
    // A precision cuts a text short.
    return hole.includes(".") ? derivedFrom(textOf(value)) : textOf(value);
  });
  // A value may go into a hole that is not understood.
  const given = textOf(listOf([...values, ...(named?.values() ?? [])]));
  const isWhole = isKnown(template) && originsOf(given + filled) === originsOf(filled);
  return isWhole ? filled : filled + derivedFrom(given);
}

export const PERCENT_HOLES = /%(?:\((\w+)\))?[-\d.]{0,8}[sdrif]/g;
export const BRACE_HOLES = /\{(\w*)(?:[!:][^{}]{0,16})?\}/g;

/**
 * The outcome of testing a listed file's name. Where it holds, the wildcard that stands for the file
 * narrows to `pattern`, so that deleting `*.pyc` from a listing is not deleting everything.
 */
export function nameTest(subject: Value | undefined, patterns: readonly string[]): Value {
  const listed = typeof subject === "string" && subject.endsWith("*");
  return listed && patterns.every(isKnown)
    ? either(patterns.map((pattern) => reference("match", pattern)))
    : UNKNOWN;
}

export const isMatch = (value: Value): boolean =>
  optionsOf(value).every((option) => isNamed(option, "match"));

function compare(left: Value, right: Value): Value {
  // The suffix of a listed file is `.*`.
  return nameTest(
    left,
    textsOf(right).map((name) => (left === ".*" ? `*${name}` : name)),
  );
}

export function applyOperator(operator: Operator, left: Value, right: Value): Value {
  switch (operator) {
    case "+":
      if (is(left, "list")) return listOf([...left.items, ...(is(right, "list") ? right.items : [right])]);
      return textOf(left) + textOf(right);
    case "*":
      return derivedFrom(textOf(left) + textOf(right));
    case "number":
      return NUMBER + originsOf(textOf(left));
    case "/":
      return joinPaths([textOf(left), textOf(right)]);
    case "%":
      return format(
        textOf(left),
        PERCENT_HOLES,
        is(right, "list") ? right.items : [right],
        is(right, "table") ? right.entries : undefined,
      );
    case "==":
      return compare(left, right);
    case "in":
      if (is(right, "list") && right.items.some((item) => item === "*")) return UNKNOWN;
      return is(right, "list") ? compare(left, right) : nameTest(right, [`*${textOf(left)}*`]);
    case "and":
      return isMatch(left) ? left : right;
    case "or":
      return either([left, right]);
    case "not":
      return isNamed(left, "match") ? reference("mismatch", left.text) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}
