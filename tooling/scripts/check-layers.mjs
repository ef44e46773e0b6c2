// Fails when a package's source imports upwards, in a cycle, or something that it does not declare.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./bootstrap.mjs";

/** Lowest first. A package may import from its own layer and those below. */
const LAYERS = [
  ["common"],
  ["ahp", "auth-context", "hosted-contract"],
  ["effects"],
  ["engine"],
  ["anti-bypass", "session-enforcement", "checkpoints", "policy", "store", "mcp", "models"],
  ["supervisor", "review", "agent", "tabletop"],
  ["server", "hooks", "dashboard", "channels", "local-agent", "local-kit", "hosted-runtime"],
  ["cli"],
];
const HANDED_THEIR_GUARD = ["mcp", "agent"];
const GUARDS = ["effects", "engine", "supervisor", "anti-bypass", "session-enforcement"];
const PURE = ["effects", "engine"];

const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));
const problems = [];
const imports = new Map();

for (const name of readdirSync(join(root, "packages"))) {
  const folder = join(root, "packages", name);
  if (!existsSync(join(folder, "package.json"))) continue;
  if (layerOf(name) < 0) problems.push(`${name} is in no layer`);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.devDependencies };
  const used = new Set();
  imports.set(name, used);

  for (const file of readdirSync(join(folder, "src"), { recursive: true })) {
    if (!/(?<!\.test)\.tsx?$/.test(file)) continue;
    const place = `packages/${name}/src/${file}`;
    const source = readFileSync(join(root, place), "utf8");
    if (/^(?!\s*(\/\/|\/?\*))[^"'`\n]*\bprocess\.env\b/m.test(source)) {
      problems.push(`${place} reads the environment; only an app may`);
    }
    if (
      PURE.includes(name) &&
      !/^node(?:\.ts$|[\\/])/.test(file) &&
      /from "node:(fs|child_process|net|os)/.test(source)
    ) {
      problems.push(`${place} reaches outside the process; only the opt-in node entry may`);
    }
    for (const [, other] of source.matchAll(/(?:from |import\()"@clawsentry\/([\w-]+)/g)) {
      used.add(other);
      if (!declared[`@clawsentry/${other}`])
        problems.push(`${place} imports ${other}, which is not declared`);
      if (layerOf(other) < 0 || layerOf(other) > layerOf(name)) {
        problems.push(`${place} imports ${other}, which is above it`);
      }
      if (HANDED_THEIR_GUARD.includes(name) && GUARDS.includes(other)) {
        problems.push(`${place} imports ${other}; it must be handed its guard`);
      }
    }
  }
}

function findCycles(name, trail) {
  if (trail.includes(name)) {
    if (trail[0] === name) problems.push(`cycle: ${[...trail, name].join(" -> ")}`);
    return;
  }
  for (const next of imports.get(name) ?? []) findCycles(next, [...trail, name]);
}
for (const name of imports.keys()) findCycles(name, []);

for (const problem of problems) console.error(problem);
console.log(`${imports.size} packages, ${problems.length} layer problems`);
process.exitCode = problems.length > 0 ? 1 : 0;
