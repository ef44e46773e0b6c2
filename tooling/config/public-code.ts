import { isBuiltin } from "node:module";
import { join, relative } from "node:path";
import type { Options } from "tsup";
import {
  exportAll,
  exportPublic,
  isPrivate,
  locate,
  OURS,
  publishedEntries,
  readManifest,
} from "./surface.mjs";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const manifest = readManifest(".");
const DECLARED = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
const VALUES = { withTypes: false };

const isInstalled = (path: string) =>
  isBuiltin(path) || DECLARED.some((name) => `${path}/`.startsWith(`${name}/`));
const isBorrowed = (file: string) => relative(".", file).startsWith("..") && !file.includes("node_modules");

function sourceOf(entry: string): string {
  const { folder, source } = locate(entry);
  return join(folder, source);
}

/** Narrows a library's entries to their public names, and bundles the private ones that it takes from others. */
export const publicCode: Plugin = {
  name: "public-code",
  setup(build) {
    build.initialOptions.metafile = true;
    build.initialOptions.entryPoints = publishedEntries(manifest).map(({ entry, code }) => ({
      in: entry,
      out: code.replace(/^\.\/dist\/|\.js$/g, ""),
    }));

    build.onResolve({ filter: /./ }, ({ path, importer, kind, namespace }) => {
      const external = { path, external: true, sideEffects: false };
      if (kind === "entry-point") return { path, namespace: "public" };
      // esbuild would make a chunk of what borrowed code loads late, even if that code is then dropped.
      if (kind === "dynamic-import" && isBorrowed(importer)) return external;
      if (!OURS.test(path) || !isInstalled(path)) return undefined;
      if (kind === "dynamic-import" || namespace === "dependency" || isPrivate(path)) return external;
      return { path, namespace: "dependency", sideEffects: false };
    });
    build.onLoad({ filter: OURS, namespace: "public" }, ({ path }) => ({
      contents: exportPublic(path, sourceOf(path), VALUES),
      resolveDir: ".",
    }));
    build.onLoad({ filter: OURS, namespace: "dependency" }, ({ path }) => ({
      contents: exportAll(path, sourceOf(path), VALUES),
      resolveDir: ".",
    }));

    build.onEnd(({ metafile }) => ({
      errors: Object.values(metafile?.outputs ?? {})
        .flatMap(({ imports }) => imports)
        .filter(({ external, path }) => external && !isInstalled(path))
        .map(({ path }) => ({ text: `Bundled code imports ${path}, which is not among the dependencies` })),
    }));
  },
};
