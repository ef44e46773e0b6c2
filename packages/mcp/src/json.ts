import { isObject } from "@clawsentry/common";

export type JsonObject = Record<string, unknown>;

export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;
export const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

const WRAPPERS = ["authority", "branch", "payload", "data", "result"];
const MAX_DEPTH = 16;

/** Looks at the top level first, then under the keys in which domain servers wrap their values. */
export function findNested<Value>(
  source: unknown,
  key: string,
  accepts: (value: unknown) => value is Value,
  depth = 0,
): Value | undefined {
  if (!isObject(source) || depth > MAX_DEPTH) return undefined;
  const own = source[key];
  if (accepts(own)) return own;
  for (const wrapper of WRAPPERS) {
    const found = findNested(source[wrapper], key, accepts, depth + 1);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Room for a 32 MiB image in base64. */
export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
