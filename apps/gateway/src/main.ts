import { COMMANDS } from "@clawsentry/cli/src/commands/index";
import { runCli } from "@clawsentry/cli/src/program/run";
import manifest from "../package.json" with { type: "json" };
import { thisProcess } from "./process.js";

export const main = (args: string[]) =>
  runCli({ args, version: manifest.version, ...thisProcess() }, COMMANDS);
