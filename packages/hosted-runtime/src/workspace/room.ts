import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_LIFETIME_MS } from "@clawsentry/hosted-contract";

/** By then the supervisor has collected a turn's media, and has stopped retrying it. */
export function isSpent(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs > MAX_LIFETIME_MS;
}

/** Says whether there was any. */
export function deleteSpentMedia(folder: string): boolean {
  const files = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const spent = files.filter(isSpent);
  for (const file of spent) rmSync(file, { force: true, recursive: true });
  return spent.length > 0;
}
