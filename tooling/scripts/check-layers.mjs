// Fails when a package's source imports upwards, in a circle of packages or of files, or something that it does not declare.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
/** The shell's grammar is recursive, a word holding commands and a command words, so these count as one file. */
const RECURSIVE =
  /^packages\/effects\/src\/shell\/(arithmetic|assign|builtins|command|control|declare|expand|functions|interpreter|parameters|read|redirects|skim|string-operations|subshell)$/;
const nodeOf = (path) => path.replace(/\.tsx?$/, "").replace(RECURSIVE, "the shell's interpreter");

const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));
const problems = [];
const imports = new Map();
/** By file, those that it loads. An import of types alone loads nothing. */
const loads = new Map();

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
    const loaded = source.matchAll(/^(?:import|export)(?! type)[^;]*? from "(\.[^"]+)\.js"/gm);
    const targets = [...loaded].map(([, path]) => nodeOf(join(dirname(place), path)));
    loads.set(nodeOf(place), [
      ...(loads.get(nodeOf(place)) ?? []),
      ...targets.filter((to) => to !== nodeOf(place)),
    ]);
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

function findCircles(graph) {
  const done = new Set();
  function visit(name, trail) {
    if (trail.includes(name))
      problems.push(`circle: ${[...trail.slice(trail.indexOf(name)), name].join(" -> ")}`);
    else if (!done.has(name)) for (const next of new Set(graph.get(name))) visit(next, [...trail, name]);
    done.add(name);
  }
  for (const name of graph.keys()) visit(name, []);
}
findCircles(imports);
findCircles(loads);

for (const problem of problems) console.error(problem);
console.log(`${imports.size} packages, ${problems.length} layer problems`);
process.exitCode = problems.length > 0 ? 1 : 0;
