import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { runScenario, type Scenario } from "./scenario.js";
import { SCENARIOS } from "./scenarios/index.js";

/** The two longest each keep one core busy, and neither goes by the clock. */
const SIDE_BY_SIDE = new Set(["odd-inputs", "memory"]);

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, scale: { type: "string", default: "1" } },
  allowPositionals: true,
});
const [seed, scale] = [Number(values.seed), Number(values.scale)];
if (!Number.isInteger(seed) || !(scale > 0) || positionals.some((name) => !Object.hasOwn(SCENARIOS, name))) {
  console.error("Usage: npm run faults -- [--seed INTEGER] [--scale FRACTION] [SCENARIO...]");
  console.error(`Scenarios: ${Object.keys(SCENARIOS).join(", ")}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
console.log(`Seed ${seed}, scale ${scale}\n\n| Scenario | Result | Seconds |\n|---|---|---|`);

async function printResult([name, scenario]: [string, Scenario]): Promise<void> {
  const started = performance.now();
  const result = await runScenario(scenario, { seed, scale }).catch((error) => {
    console.error(error);
    process.exitCode = 1;
    return "FAILED";
  });
  console.log(`| \`${name}\` | ${result} | ${Math.round((performance.now() - started) / 1000)} |`);
}

const chosen = Object.entries(SCENARIOS).filter(
  ([name]) => positionals.length === 0 || positionals.includes(name),
);
for (const entry of chosen) if (!SIDE_BY_SIDE.has(entry[0])) await printResult(entry);
await Promise.all(chosen.filter(([name]) => SIDE_BY_SIDE.has(name)).map(printResult));
