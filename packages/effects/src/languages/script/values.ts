import { derivedFrom, UNKNOWN } from "../../text.js";
import type { FunctionNode } from "./syntax.js";

/** Paths are strings, too. */
export type Value = string | List | Table | Closure | Reference | Either;

export interface List {
  kind: "list";
  items: Value[];
  /** Items were taken out or moved, so any may be at any position. */
  isReordered?: boolean;
}

export interface Table {
  kind: "table";
  entries: Map<string, Value>;
}

export interface Closure {
  kind: "closure";
  node: FunctionNode;
  variables: Variables;
}

/** Something from outside the script, known by a dotted name. `text` is its path, address or content. */
export interface Reference {
  kind: "reference";
  name: string;
  text: string;
}

/** What a variable may hold after a branch. */
export interface Either {
  kind: "either";
  options: Value[];
}

export class Variables {
  readonly own = new Map<string, Value>();

  constructor(private readonly parent?: Variables) {}

  holding(name: string): Variables | undefined {
    return this.own.has(name) ? this : this.parent?.holding(name);
  }

  get(name: string): Value | undefined {
    return this.own.get(name) ?? this.parent?.get(name);
  }
}

/** What variables held before code that may not run assigned to them. */
export type Overwritten = [Variables, name: string, earlier: Value][];

export function keepPossible(overwritten: Overwritten): void {
  for (const [{ own }, name, earlier] of overwritten)
    own.set(name, either([own.get(name) ?? earlier, earlier]));
}

const MAX_OPTIONS = 16;
const MAX_NAME = 200;
/** Containers may hold themselves, so only this many values are looked at. */
const MAX_VISITS = 4096;

export const listOf = (items: Value[]): List => ({ kind: "list", items });
export const tableOf = (entries: Iterable<readonly [string, Value]>): Table => ({
  kind: "table",
  entries: new Map(entries),
});

export function reference(name: string, text: string = UNKNOWN): Reference {
  return { kind: "reference", name: name.length > MAX_NAME ? "" : name, text };
}

export function is<Kind extends Exclude<Value, string>["kind"]>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return typeof value === "object" && value.kind === kind;
}

export function isNamed(value: Value | undefined, name: string): value is Reference & { name: typeof name } {
  return is(value, "reference") && value.name === name;
}

export function optionsOf(value: Value): Value[] {
  return is(value, "either") ? value.options : [value];
}

export function either(values: readonly Value[]): Value {
  const options = [...new Set(values.flatMap(optionsOf))];
  if (options.length > MAX_OPTIONS)
    options.splice(MAX_OPTIONS - 1, options.length, derivedFrom(textOf(listOf(options))));
  return options.length > 1 ? { kind: "either", options } : (options[0] ?? UNKNOWN);
}

/** The plain values inside nested lists. */
export function flatten(value: Value, throughAll = false): Value[] {
  const found: Value[] = [];
  const pending = [value];
  for (let visits = 0; pending.length > 0; visits++) {
    const next = pending.pop() as Value;
    const inner = is(next, "list")
      ? next.items
      : is(next, "either")
        ? next.options
        : throughAll && is(next, "table")
          ? [...next.entries.values()]
          : undefined;
    if (visits + pending.length + (inner?.length ?? 0) > MAX_VISITS) return [...found, UNKNOWN];
    if (inner) pending.push(...inner.toReversed());
    else found.push(next);
  }
  return found;
}

/** A value as text. Of a container only the marks of its content are certain, so it starts as unknown. */
export function textOf(value: Value | undefined): string {
  if (typeof value === "string") return value;
  if (value === undefined || value.kind === "closure") return UNKNOWN;
  if (value.kind === "reference") return value.text;
  return UNKNOWN + flatten(value, true).map(textOf).join(" ");
}

export function textsOf(value: Value | undefined): string[] {
  return value === undefined ? [] : flatten(value).map(textOf);
}

/** What a loop over the value sees. */
export function itemsOf(value: Value): Value[] {
  if (is(value, "list")) return value.items;
  if (is(value, "table")) return [...value.entries.keys()];
  if (is(value, "either")) return value.options.flatMap(itemsOf);
  if (is(value, "reference") && value.name !== "file")
    return [
      reference(
        value.name === "environ" ? "" : value.name,
        value.name === "environ" ? UNKNOWN : derivedFrom(value.text),
      ),
    ];
  return [derivedFrom(textOf(value))];
}

function widthOf(value: Value): number {
  if (!is(value, "list")) return optionsOf(value).length;
  return value.items.reduce<number>((most, item) => Math.max(most, optionsOf(item).length), 1);
}

/** Runs `work` for each of the values' alternatives, taken side by side. */
export function forEachOption(values: readonly Value[], work: (values: readonly Value[]) => Value): Value {
  const width = values.reduce<number>((most, value) => Math.max(most, widthOf(value)), 1);
  if (width === 1) return work(values);
  const pick = (value: Value, index: number): Value =>
    optionsOf(value)[index % optionsOf(value).length] ?? UNKNOWN;
  const pickInside = (value: Value, index: number): Value =>
    is(value, "list") && widthOf(value) > 1
      ? listOf(value.items.map((item) => pick(item, index)))
      : pick(value, index);
  return either(
    Array.from({ length: width }, (_, index) => work(values.map((value) => pickInside(value, index)))),
  );
}
