import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Every built file lies in one folder. */
export const builtFile = (name: string) => join(dirname(fileURLToPath(import.meta.url)), name);
