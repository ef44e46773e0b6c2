import { basename, dirname, join } from "node:path";
import { statsOf, textIn } from "../files.js";

/** The Cache Directory Tagging Specification, which cargo, pytest, mypy, ruff, uv and others follow. */
const CACHE_TAG = "CACHEDIR.TAG";
const CACHE_SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55";

/** Folders that an installer fills, each with the files, any one of which shows that it did. */
const INSTALLED = new Map<string, string[]>([
  ["node_modules", ["."]],
  ["__pycache__", ["."]],
  ["site-packages", ["../../../pyvenv.cfg", "../../pyvenv.cfg", "../../../conda-meta"]],
  ["vendor", ["modules.txt", "composer/installed.json"]],
  ["Pods", ["Manifest.lock"]],
]);

/** These names show an installer's work only inside a folder of that name. */
const INSTALLED_IN = new Map([["providers", ".terraform"]]);

/** Whether a folder is provably made again. A name such as `build` proves nothing. */
export function isRemade(folder: string, names?: readonly string[]): boolean {
  try {
    if (INSTALLED_IN.get(basename(folder)) === basename(dirname(folder))) return true;
    if (INSTALLED.get(basename(folder))?.some((proof) => statsOf(join(folder, proof)))) return true;
    const tag = join(folder, CACHE_TAG);
    if (names?.includes(CACHE_TAG) === false || !statsOf(tag)?.isFile()) return false;
    return textIn(tag)?.startsWith(CACHE_SIGNATURE) === true;
  } catch {
    return false;
  }
}
