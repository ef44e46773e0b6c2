#!/usr/bin/env node
import { writeSync } from "node:fs";
import { join } from "node:path";
import { finish } from "@clawsentry/cli/src/hook/finish";
import { tryShortcut } from "@clawsentry/cli/src/hook/shortcut";

/** Most clients run the call when a hook ends in any other way. */
function deny(error: unknown): never {
  try {
    writeSync(2, `ClawSentry could not judge this, so it is refused: ${error}\n`);
  } finally {
    process.exit(2);
  }
}

async function run(args: string[]): Promise<void> {
  const shortcut = await tryShortcut(args, __dirname);
  if (shortcut.reply !== undefined) return finish({ stdout: shortcut.reply, stderr: "", exitCode: 0 });
  const { main }: typeof import("./hook-main.js") = require(join(__dirname, "hook-main.cjs"));
  return main(args, { folder: __dirname, node: process.execPath }, shortcut);
}

process.on("uncaughtException", deny);
run(process.argv.slice(2)).catch(deny);
