import { createHash, randomBytes } from "node:crypto";

/** In hexadecimal. */
export const sha256 = (data: string | Uint8Array) => createHash("sha256").update(data).digest("hex");

export const newToken = () => `cst_${randomBytes(32).toString("hex")}`;
