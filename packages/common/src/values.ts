export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for what is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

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
