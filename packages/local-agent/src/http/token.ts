import { randomBytes } from "node:crypto";

export const newToken = () => `cst_${randomBytes(32).toString("hex")}`;
