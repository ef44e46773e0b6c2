#!/usr/bin/env node
import { join } from "node:path";
import { pathToFileURL } from "node:url";

void import(pathToFileURL(join(__dirname, "main.mjs")).href).then(({ main }: typeof import("./main.js")) =>
  main(process.argv.slice(2)),
);
