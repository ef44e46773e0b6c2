/** PostgreSQL indexes 2,704 bytes of a row, and a session id can take 1,536 of them. */
const MAX_BYTES = 1000;
/** No character takes more than six bytes as JSON. */
export const ALWAYS_FITS = Math.floor(MAX_BYTES / 6);
const KEPT_START = 100;

/** The key under which a state entry is stored. A long one keeps its start, which searches go by. */
export function storedKey(key: string): string {
  if (key.length <= ALWAYS_FITS || Buffer.byteLength(JSON.stringify(key)) <= MAX_BYTES) return key;
  return `${key.slice(0, KEPT_START)}#${process.getBuiltinModule("node:crypto").hash("sha256", JSON.stringify(key))}`;
}
