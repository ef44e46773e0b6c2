import { defineConfig } from "tsup";
import { appBundle, fromSource } from "../../tooling/config/tsup.app.js";

// The `dependencies` in package.json stay outside the bundle, and must be loaded on first use.
export default defineConfig([
  { ...fromSource, entry: ["src/clawsentry.ts"], format: "cjs", outExtension: () => ({ js: ".js" }) },
  {
    ...appBundle,
    entry: {
      main: "src/main.ts",
      "clawsentry-gateway": "src/gateway-bin.ts",
      "clawsentry-judge": "src/judge-bin.ts",
      "analysis-thread": "src/analysis-thread.ts",
      "in-process": "src/in-process.ts",
      "sagasmith-agent-local": "src/agent-bin.ts",
      "sagasmith-auth-bridge": "src/bridge-bin.ts",
    },
    outExtension: () => ({ js: ".mjs" }),
    // A process parses all the text that it loads, and keeps it in memory.
    minifyWhitespace: true,
    minifySyntax: true,
    esbuildOptions(options, context) {
      appBundle.esbuildOptions?.(options, context);
      options.lineLimit = 200;
    },
  },
  {
    // A hook lives for one call, and CommonJS starts faster.
    ...fromSource,
    entry: {
      "clawsentry-harness": "src/hook-bin.ts",
      "hook-main": "src/hook-main.ts",
      "hook-plugins": "src/hook-plugins.ts",
      "policy-parser": "src/policy-parser.ts",
    },
    format: "cjs",
    minifyWhitespace: true,
    minifySyntax: true,
  },
]);
