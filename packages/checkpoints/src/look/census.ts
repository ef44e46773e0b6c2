import { readdirSync } from "node:fs";
import { childOf, native } from "../files.js";
import type { Pace } from "../pace.js";
import { isRemade } from "./remade.js";

function entriesIn(folder: string) {
  try {
    return readdirSync(native(folder), { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Whether more than `most` entries are found in time. It reads only names, which is far quicker than a look. */
export async function holdsMoreThan(most: number, path: string, pace: Pace): Promise<boolean> {
  const folders = [path];
  let count = 0;
  for (const folder of folders) {
    const entries = entriesIn(folder).filter(({ name }) => name !== ".git");
    const names = entries.map(({ name }) => name);
    if (folder !== path && isRemade(folder, names)) continue;
    count += entries.length;
    if (count > most || pace.msLeft < 0) break;
    for (const entry of entries) {
      const child = childOf(folder, entry.name);
      if (entry.isDirectory() && !isRemade(child, [])) folders.push(child);
    }
    if (pace.needsRest) await pace.rest();
  }
  return count > most;
}
