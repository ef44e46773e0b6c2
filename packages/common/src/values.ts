export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for what is not JSON. */
export const parseJson = (text: string): unknown => attempt(() => JSON.parse(text));

export function messageOf(error: unknown): string {
  // Where a host has several addresses, Node's error lists their failures and has no message itself.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Keeps the start and the end, where errors and totals are. A cut never leaves half a character. */
export function clip(text: string, limit: number, tail = Math.floor(limit / 4)): string {
  if (text.length <= limit) return text;
  const start = text.slice(0, limit - tail).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(text.length - tail).replace(/^[\udc00-\udfff]/, "");
  return `${start}\n[${text.length - start.length - end.length} characters left out]\n${end}`;
}

/** Undefined if `work` throws, for whatever reason. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const objectOrEmpty = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});

export const listOrEmpty = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const isRegExp = (source: string) => attempt(() => new RegExp(source)) !== undefined;

/** Counts lists and objects, so `{}` is deeper than 0. It looks no further than `depth`. */
export function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth <= 0 || Object.values(value).some((member) => isDeeperThan(depth - 1, member));
}

/** A replacer for `JSON.stringify`, with which the order of keys makes no difference. */
export function sortedKeys(_key: string, value: unknown): unknown {
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

/** Removes secrets that the caller holds, whatever their shape. */
export const scrub = (text: string, secrets: readonly string[], mark = "[REDACTED]") =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, mark), text);

/** One word for a POSIX shell, whatever it holds. */
export const shellQuoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
