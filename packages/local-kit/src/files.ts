import { jsonSyntaxProblem } from "@clawsentry/common/config";
import { readText, writePrivate } from "@clawsentry/common/files";
import * as v from "valibot";

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${path}: ${jsonSyntaxProblem(text, error)}`);
  }
}

export function checked<Schema extends v.GenericSchema>(schema: Schema, json: unknown, path: string) {
  const parsed = v.safeParse(schema, json);
  if (parsed.success) return parsed.output;
  const faults = parsed.issues.map((issue) => `\n  ${v.getDotPath(issue) ?? "the file"}: ${issue.message}`);
  throw new Error(`${path} cannot be used:${faults.join("")}`);
}

export function readChecked<Schema extends v.GenericSchema>(schema: Schema, path: string) {
  const text = readText(path);
  return text === undefined ? undefined : checked(schema, parseJson(text, path), path);
}

export const writeJson = (path: string, value: unknown) =>
  writePrivate(path, `${JSON.stringify(value, null, 2)}\n`);
