// In the checkout, an entry gives our packages all that its source exports. Published, it gives only listed names.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

export const PUBLIC_NAMES = read("../release/public-names.txt")
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(" "))
  .map((words) => ({ entry: words[0], name: words.at(-1), isType: words[1] === "type" }));

export const OURS = /^@clawsentry\//;

export const packageOf = (entry) => entry.split("/", 2).join("/");

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The folder of the package that has this entry, and the entry's source within it. */
export function locate(entry) {
  const name = packageOf(entry);
  const folder = fileURLToPath(new URL(`../../packages/${name.replace(OURS, "")}`, import.meta.url));
  const target = readManifest(folder).exports[`.${entry.slice(name.length)}`];
  return { folder, source: target["@clawsentry/source"] ?? target };
}

/** A private package is built only for the benchmarks and fault tests, which get all of its names. */
export const isPrivate = (entry) => readManifest(locate(entry).folder).private === true;

/** Each published entry of a package, with the paths that its manifest gives. */
export const publishedEntries = ({ name, exports = {} }) =>
  Object.entries(exports)
    .filter(([, target]) => target.default)
    .map(([path, target]) => ({ entry: name + path.slice(1), code: target.default, types: target.types }));

/** A statement that passes on the public names of `entry` from the module `from`. */
export function exportPublic(entry, from, { withTypes }) {
  if (isPrivate(entry)) return `export * from ${JSON.stringify(from)};`;
  const listed = PUBLIC_NAMES.filter((line) => line.entry === entry && (withTypes || !line.isType));
  return `export { ${listed.map(({ name }) => name).join(", ")} } from ${JSON.stringify(from)};`;
}

/** A dependency's entry as a library sees it: public names from the installed package, and the rest from `own`. */
export const exportAll = (entry, own, options) =>
  `export * from ${JSON.stringify(own)};\n${exportPublic(entry, entry, options)}`;
