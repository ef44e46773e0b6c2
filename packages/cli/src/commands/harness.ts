import { createRequire } from "node:module";
import { builtFile } from "../built-file.js";
import { HARNESS_FLAGS, HARNESS_SUMMARY } from "../hook/flags.js";
import type { Define } from "../program/app.js";

export const define: Define = (command) => {
  for (const [flag, , meaning] of HARNESS_FLAGS) command.option(`--${flag} <value>`, meaning);
  // The harness reads its flags itself, since it must answer its agent even when they are wrong.
  command
    .description(HARNESS_SUMMARY)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => {
      process.argv.splice(2, 1);
      createRequire(import.meta.url)(builtFile("clawsentry-harness.cjs"));
    });
};
