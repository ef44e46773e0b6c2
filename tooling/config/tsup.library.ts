import { defineConfig } from "tsup";
import { publicCode } from "./public-code.js";
import { OURS } from "./surface.mjs";
import { thirdPartyNotices } from "./third-party-notices.js";

export default defineConfig({
  // tsup insists on a file. `publicCode` replaces it with the manifest's entries.
  entry: ["package.json"],
  format: "esm",
  target: "node20",
  noExternal: [OURS],
  clean: true,
  silent: true,
  esbuildPlugins: [publicCode, thirdPartyNotices],
  esbuildOptions(options) {
    options.conditions = ["@clawsentry/source", "module"];
  },
});
