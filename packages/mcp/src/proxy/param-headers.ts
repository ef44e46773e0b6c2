import { isObject } from "@clawsentry/common";

const MAX_DEPTH = 32;
const PLAIN = /^(?!=\?base64\?)[!-~]([\t -~]*[!-~])?$/;

const encoded = (text: string) =>
  PLAIN.test(text) ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;

/** Over HTTP, a server wants the arguments that its schema marks with `x-mcp-header` in headers too. A stdio client sends none. */
export function paramHeaders(schema: unknown, value: unknown, depth = 0): [string, string][] {
  if (!isObject(schema) || value === undefined || value === null || depth > MAX_DEPTH) return [];
  const name = schema["x-mcp-header"];
  if (typeof value !== "object")
    return typeof name === "string" ? [[`Mcp-Param-${name}`, encoded(String(value))]] : [];
  const properties = Object.entries(isObject(schema.properties) ? schema.properties : {});
  return properties.flatMap(([key, inner]) => paramHeaders(inner, Reflect.get(value, key), depth + 1));
}
