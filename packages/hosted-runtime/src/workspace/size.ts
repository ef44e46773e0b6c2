import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Counting a file takes about a fiftieth of this. */
const STANDS_MS_PER_FILE = 0.25;
/** Fewer are counted each time. */
const MANY_FILES = 100;

/** Links are not followed, and a file that has just gone counts as nothing. */
function count(folder: string, total = { bytes: 0, files: 0 }) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    total.files++;
    if (entry.isDirectory()) count(path, total);
    else if (entry.isFile()) total.bytes += lstatSync(path, { throwIfNoEntry: false })?.size ?? 0;
  }
  return total;
}

/** Gives the bytes in a folder's files. A count of many that is within `limit` stands for a while. */
export function sizeMeter(folder: string, limit: number): () => number {
  let last = { bytes: 0, until: 0 };
  return () => {
    if (performance.now() < last.until) return last.bytes;
    const { bytes, files } = count(folder);
    const stands = files >= MANY_FILES && bytes <= limit;
    last = { bytes, until: stands ? performance.now() + files * STANDS_MS_PER_FILE : 0 };
    return bytes;
  };
}
