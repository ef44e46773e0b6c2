import { createHash, randomBytes } from "node:crypto";

/** In hexadecimal. */
export const sha256 = (data: string | Uint8Array) => createHash("sha256").update(data).digest("hex");

/** Short enough for a file's name. */
export const shortHash = (value: unknown) => sha256(JSON.stringify(value)).slice(0, 32);

/** Of a text's code units, so that names which differ only in a lone surrogate stay apart. */
export const nameHash = (name: string) => sha256(Buffer.from(name, "utf16le"));

export const newToken = () => `cst_${randomBytes(32).toString("hex")}`;
