// Bundles the declarations that tsc wrote to `.types`, so that those in `dist` export only public names, and
// hold a copy of each private type that they need.
import { join } from "node:path";
import { dts } from "rollup-plugin-dts";
import {
  exportAll,
  exportPublic,
  locate,
  OURS,
  packageOf,
  publishedEntries,
  readManifest,
} from "./surface.mjs";

const manifest = readManifest(".");
const ALL = { withTypes: true };

function declarationOf(entry) {
  const { folder, source } = locate(entry);
  return join(folder, source.replace(/src\/(.*)\.ts$/, ".types/$1.d.ts"));
}

/** Modules that are on no disk, by id. */
const written = new Map();
function write(kind, entry, text) {
  const id = join(process.cwd(), ".types", kind, `${entry}.d.ts`);
  written.set(id, text);
  return id;
}

const publicTypes = {
  name: "public-types",
  resolveId(id, importer) {
    if (written.has(id) || (id.endsWith(".d.ts") && written.has(importer))) return id;
    if (id.startsWith(".")) return null;
    if (!OURS.test(id) || written.has(importer)) return { id, external: true, moduleSideEffects: false };
    const isInstalled = packageOf(id) in { ...manifest.dependencies };
    return isInstalled ? write("dependency", id, exportAll(id, declarationOf(id), ALL)) : declarationOf(id);
  },
  load: (id) => written.get(id),
};

export default {
  input: Object.fromEntries(
    publishedEntries(manifest).map(({ entry, types }) => [
      types.replace(/^\.\/dist\/|\.d\.ts$/g, ""),
      write("public", entry, exportPublic(entry, declarationOf(entry), ALL)),
    ]),
  ),
  output: { dir: "dist", chunkFileNames: "types-[hash].d.ts", hoistTransitiveImports: false },
  plugins: [publicTypes, dts()],
  logLevel: "warn",
};
