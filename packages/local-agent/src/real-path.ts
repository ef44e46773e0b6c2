import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** Where an absolute path leads, through links, whether or not a file is there yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const parent = dirname(path);
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || parent === path) throw error;
    const folder = realPath(parent);
    const dangling = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return dangling ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
}
