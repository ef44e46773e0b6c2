/** Digests are kept joined in one string, which is small in every home of session state. */
const DIGEST_LENGTH = 8;
const FILTER_BYTES = 8192;

/** Salted with the session's id, so that nobody can prepare an address that passes for another. */
export function digestOf(sessionId: string, text: string): string {
  // Loading node:crypto takes several milliseconds, and most calls never need it.
  const { hash } = process.getBuiltinModule("node:crypto");
  return hash("sha256", `${sessionId}\n${text}`, "base64").slice(0, DIGEST_LENGTH);
}

export function holds(digests: string | undefined, digest: string): boolean {
  if (!digests) return false;
  let at = digests.indexOf(digest);
  while (at > 0 && at % DIGEST_LENGTH !== 0) at = digests.indexOf(digest, at + 1);
  return at >= 0;
}

export function listOf(digests: string): string[] {
  return digests.match(new RegExp(`.{${DIGEST_LENGTH}}`, "g")) ?? [];
}

/** `digests` with `more` at its end, less the oldest beyond `limit`. */
export function withNewest(digests: string | undefined, more: readonly string[], limit: number): string {
  const fresh = new Set(more);
  return [...listOf(digests ?? "").filter((digest) => !fresh.has(digest)), ...fresh].slice(-limit).join("");
}

function bitsOf(digest: string): number[] {
  const bytes = Buffer.from(digest, "base64");
  return [0, 2, 4].map((at) => bytes.readUInt16BE(at) % (FILTER_BYTES * 8));
}

/** A Bloom filter has a fixed size, and forgets nothing: when it is crowded it errs by holding too much. */
export function filterWith(filter: string | undefined, digests: readonly string[]): string {
  const bytes = filter ? Buffer.from(filter, "base64") : Buffer.alloc(FILTER_BYTES);
  for (const bit of digests.flatMap(bitsOf)) bytes[bit >> 3] = (bytes[bit >> 3] ?? 0) | (1 << (bit & 7));
  return bytes.toString("base64");
}

export function filterHolds(filter: string | undefined, digest: string): boolean {
  const bytes = Buffer.from(filter ?? "", "base64");
  return bitsOf(digest).every((bit) => (bytes[bit >> 3] ?? 0) & (1 << (bit & 7)));
}
