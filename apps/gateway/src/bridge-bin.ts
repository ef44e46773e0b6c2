#!/usr/bin/env node
import { runBridge } from "@clawsentry/cli/src/mcp/bridge";
import { thisProcess } from "./process.js";

await runBridge(thisProcess().environment);
