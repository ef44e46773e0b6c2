import type { Language } from "../language.js";
import type { Builtin } from "./call.js";
import { is, type Value } from "./values.js";

export interface Dialect {
  language: Language;
  functions: ReadonlyMap<string, Builtin>;
  properties: ReadonlyMap<string, Builtin>;
  /** Judges a call that is in no table, by its name. */
  otherwise?: Builtin;
  /** A function is known by its last name alone, since imports are not followed. */
  looseNames?: boolean;
}

export function nameOf(object: Value, key: string): string {
  return `${is(object, "reference") ? object.name : ""}.${key.slice(0, 100)}`;
}

export function find(table: ReadonlyMap<string, Builtin>, name: string): Builtin | undefined {
  const last = name.lastIndexOf(".");
  if (last < 0) return table.get(name);
  return (
    table.get(name) ??
    table.get(name.slice(name.lastIndexOf(".", last - 1) + 1)) ??
    table.get(name.slice(last))
  );
}
