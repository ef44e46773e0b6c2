import { runHarness } from "@clawsentry/cli/src/hook/main";
import { thisProcess } from "./process.js";

export const main = runHarness.bind(undefined, thisProcess());
