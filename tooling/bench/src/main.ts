import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Figure, Suite } from "./suite.js";

const SHIPPED_COMMANDS = new URL("../../../packages/engine/fixtures/cases.jsonl", import.meta.url);

const { values, positionals } = parseArgs({
  options: { commands: { type: "string" }, runs: { type: "string", multiple: true } },
  allowPositionals: true,
});
const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const strangers = positionals.filter((name) => !suites.includes(name));
if (strangers.length > 0) {
  console.error(`No suite named ${strangers.join(", ")}. There are: ${suites.join(", ")}.`);
  process.exit(2);
}

function describeTarget({ ratio = Number.NaN, target }: Figure): string {
  if (!target) return "";
  if ("atLeast" in target) return `≥ ${target.atLeast}${ratio >= target.atLeast ? "" : ", missed"}`;
  return `≤ ${target.atMost}${ratio <= target.atMost ? "" : ", missed"}`;
}

const commands = values.commands
  ? resolve(process.env.INIT_CWD ?? ".", values.commands)
  : fileURLToPath(SHIPPED_COMMANDS);

const runs = (values.runs ?? []).map((path) => resolve(process.env.INIT_CWD ?? ".", path));

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
console.log("| What | Measured | Ratio | Target |\n|---|---|---|---|");
async function printSuite(name: string): Promise<void> {
  const { run }: { run: Suite } = await import(`./suites/${name}.js`);
  for (const figure of await run({ commands, runs })) {
    const ratio = figure.ratio?.toPrecision(3) ?? "";
    console.log(`| ${figure.what} | ${figure.measured} | ${ratio} | ${describeTarget(figure)} |`);
  }
}

for (const name of positionals.length > 0 ? positionals : suites) {
  const start = performance.now();
  await printSuite(name).catch((error) => {
    console.error(`The suite ${name} failed:`, error);
    process.exitCode = 1;
  });
  console.error(`(${name}: ${Math.round((performance.now() - start) / 1000)} s)`);
}
