import { isObject, messageOf } from "@clawsentry/common";
import { expandVariables, spelling } from "@clawsentry/common/config";
import type { Environment } from "@clawsentry/mcp/config";

/** The parts of a valibot schema that say what lies inside it. */
export interface Shape {
  type: string;
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  value?: Shape;
  item?: Shape;
  options?: readonly unknown[];
}

export interface Findings {
  env: Environment;
  unsupported: string[];
  problems: string[];
}

/** Python writes every option, and an unset one as null or an empty value. */
const isUnset = (value: unknown): boolean =>
  value === null || value === "" || (typeof value === "object" && Object.values(value).every(isUnset));

function tidyObject(entries: Record<string, Shape>, input: object, path: string[], findings: Findings) {
  const names = new Map(Object.keys(entries).map((name) => [spelling(name), name]));
  const tidied: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(input)) {
    const name = names.get(spelling(key));
    const place = [...path, name ?? key];
    if (name === undefined) {
      if (!isUnset(value) && key !== "$schema") findings.unsupported.push(place.join("."));
    } else if (value !== null && value !== "") {
      if (name in tidied) findings.problems.push(`${place.join(".")}: given twice, in different spellings`);
      tidied[name] = tidy(entries[name] as Shape, value, place, findings);
    }
  }
  return tidied;
}

function tidyLeaf(
  { type, options = [] }: Shape,
  input: unknown,
  path: string[],
  findings: Findings,
): unknown {
  try {
    const value = expandVariables(input, findings.env, path);
    if (typeof value !== "string") return value;
    // A variable can only give text.
    if (type === "number" && value.trim() && Number.isFinite(Number(value))) return Number(value);
    if (type === "boolean" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
    if (type !== "picklist") return value;
    return options.find((option) => spelling(String(option)) === spelling(value)) ?? value;
  } catch (error) {
    findings.problems.push(messageOf(error));
    return input;
  }
}

/** Respells keys as the schema has them, notes and drops the others, and fills in `${NAME}`. */
export function tidy(shape: Shape, input: unknown, path: string[], findings: Findings): unknown {
  const { wrapped, entries, value, item } = shape;
  if (wrapped) return tidy(wrapped, input, path, findings);
  if (item && Array.isArray(input)) {
    return input.map((member, index) => tidy(item, member, [...path, `${index}`], findings));
  }
  if (!isObject(input)) {
    // valibot would take a list for an object.
    if (Array.isArray(input) && (entries || value)) {
      findings.problems.push(`${path.join(".") || "the file"}: expected an object`);
    }
    return tidyLeaf(shape, input, path, findings);
  }
  if (entries) return tidyObject(entries, input, path, findings);
  if (value) {
    const members = Object.entries(input).filter(([, member]) => member !== null || value.type === "unknown");
    return Object.fromEntries(
      members.map(([key, member]) => [key, tidy(value, member, [...path, key], findings)]),
    );
  }
  const object = shape.type === "union" && (shape.options as Shape[]).find((option) => option.entries);
  return object ? tidy(object, input, path, findings) : tidyLeaf(shape, input, path, findings);
}
