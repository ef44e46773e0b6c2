import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { thirdPartyNotices } from "./third-party-notices.js";

interface Manifest {
  exports: Record<string, string | { "@clawsentry/source"?: string; default?: string }>;
}

const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** One bundle for each export of the package being built, so its manifest is the only list. */
const entry = Object.fromEntries(
  Object.values(manifest.exports).flatMap((target) =>
    typeof target === "string" || !target["@clawsentry/source"] || !target.default
      ? []
      : [[target.default.replace(/^\.\/dist\/|\.js$/g, ""), target["@clawsentry/source"]]],
  ),
);

export default defineConfig({
  entry,
  format: "esm",
  target: "node20",
  clean: true,
  silent: true,
  esbuildPlugins: [thirdPartyNotices],
});
