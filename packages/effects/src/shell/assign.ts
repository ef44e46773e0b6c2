import { blurred, listOf, type Value } from "../scope.js";
import { calculate, expandInteger, runSubscript } from "./arithmetic.js";
import { expandText, expandWords, runExpansions } from "./expand.js";
import { mayAbort, stopFollowing } from "./flow.js";
import type { Frame } from "./frame.js";
import { GAP, itemAt, itemsOf, shuffled, withoutGaps } from "./lists.js";
import { ALLEXPORT } from "./options.js";
import type { Assignment } from "./syntax.js";

/** Holds `converts` for a variable that changes what it is given, as integers and associative arrays do. */
export const attributeKey = (name: string): string => `%attribute ${name}`;
export const readonlyKey = (name: string): string => `%readonly ${name}`;

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text);

/** An assignment whose value has been expanded. `index` is null when it is not known. */
export interface Change {
  name: string;
  value: Value;
  append: boolean;
  index?: number | null;
}

export function expandAssignment(frame: Frame, { name, value, append = false, index }: Assignment): Change {
  if (value.type === "ArrayValue") {
    const items = expandWords(frame, value.elements);
    const keyed = value.elements.filter(({ text }) => /^\[.*\]\+?=/s.test(text));
    for (const element of keyed)
      calculate(
        frame,
        element.text.slice(0, element.text.lastIndexOf("]")) + runExpansions(frame, element),
        true,
      );
    const values =
      keyed.length === 0 ? items : shuffled(items.map((item) => item.replace(/^\[[^\]]*\]\+?=/, "")));
    return { name, value: values, append };
  }
  const text = expandText(frame, value);
  return index
    ? { name, value: text, append, index: expandInteger(frame, index) ?? null }
    : { name, value: text, append };
}

function changed(frame: Frame, { name, value, append, index }: Change): Value {
  const { machine } = frame;
  const isWhole =
    typeof value !== "string" ||
    (index === undefined && machine.scope.alternatives(name).every((old) => typeof old !== "object"));
  if (isWhole && !append) return value;
  const before = machine.scope.get(name) ?? (index === undefined && isWhole ? machine.variable(name) : []);
  if (typeof value !== "string") return [...itemsOf(before), ...value];
  if (typeof before === "string" && index === undefined) return append ? before + value : value;
  const items = itemsOf(before);
  const at = index === undefined ? 0 : index;
  const gap = items.indexOf(GAP);
  if (at !== null && at < 0) mayAbort(frame);
  const text = (append ? (itemAt(frame, items, at ?? undefined) ?? "") : "") + value;
  if (at === null || at < 0 || at > items.length || (gap >= 0 && at >= gap))
    return shuffled([...items, text]);
  return index === undefined && items.length === 0 ? text : items.toSpliced(at, 1, text);
}

export function apply(frame: Frame, change: Change, exported = false): void {
  const { machine } = frame;
  const { scope } = machine;
  const { name } = change;
  const before = scope.alternatives(name);
  let value = changed(frame, change);
  machine.trace.spend(value.length);
  if (scope.sometimes(attributeKey(name))) {
    calculate(frame, listOf(change.value).join(" "), true);
    value = blurred([value, ...before]);
  }
  const isRefused = scope.sometimes(readonlyKey(name));
  if (isRefused) mayAbort(frame);
  if (typeof value === "string" && (exported || scope.get(ALLEXPORT) !== undefined))
    machine.export(name, value);
  else scope.set(name, value);
  if (isRefused) scope.setAlternatives(name, [...before, value]);
  // The shell expands these itself, when it traces a command or starts, and reads the file that the second names.
  if ((name === "PS4" || name === "BASH_ENV") && typeof value === "string" && /\$\(|`/.test(value))
    machine.fork().evaluate(`: "${value}"`, "");
  else if (name === "BASH_ENV" && typeof value === "string" && value !== "") machine.runFile("shell", value);
  // These tables say what a command's name means.
  if (name === "BASH_ALIASES" || name === "BASH_CMDS") machine.emit("unknown", `it changes ${name}`, {});
}

/** Assigns to a name that a builtin was given, which may have a subscript or be unknown. */
export function store(frame: Frame, target: string, value: Value, append = false): void {
  if (isName(target)) {
    apply(frame, { name: target, value, append });
    return;
  }
  const name = /^([A-Za-z_]\w*)\[/.exec(target)?.[1];
  if (name === undefined) {
    stopFollowing(frame);
    return;
  }
  runSubscript(frame, target);
  calculate(frame, target.slice(name.length), true);
  apply(frame, { name, value: withoutGaps(listOf(value)).join(" "), append, index: null });
}
