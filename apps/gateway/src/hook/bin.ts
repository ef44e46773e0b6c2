#!/usr/bin/env node
import { writeSync } from "node:fs";
import { main } from "./main.js";

/** Most clients run the call when a hook ends in any other way. */
function deny(error: unknown): never {
  try {
    writeSync(2, `ClawSentry could not judge this, so it is refused: ${error}\n`);
  } finally {
    process.exit(2);
  }
}

process.on("uncaughtException", deny);
main(process.argv.slice(2), { folder: __dirname, node: process.execPath }).catch(deny);
