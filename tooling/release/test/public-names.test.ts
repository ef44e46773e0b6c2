import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { locate, PUBLIC_NAMES, packageOf, publishedEntries } from "../../config/surface.mjs";
import { root } from "../../scripts/bootstrap.mjs";
import { publishedPackages } from "../../scripts/workspace.mjs";
import { importsIn, lateImportsIn, namesIn } from "./names.js";

const PACKAGES = publishedPackages();
const ENTRIES = PACKAGES.flatMap(({ manifest }) => publishedEntries(manifest)).map(({ entry }) => entry);
const PUBLISHED = new Set(ENTRIES.map(packageOf));

const read = (...path) => readFileSync(join(root, ...path), "utf8");
const textUnder = (folder, pattern = /(?<!\.test)\.(ts|mjs)$/) =>
  readdirSync(join(root, folder), { recursive: true })
    .flatMap((file) => (pattern.test(file) ? read(folder, file) : []))
    .join("\n");
const sourcesOf = (folders) => folders.map((folder) => textUnder(`${folder}/src`)).join("\n");
const DOCS = [
  read("README.md"),
  ...PACKAGES.map(({ folder }) => read(folder, "README.md")),
  textUnder("docs", /\.md$/),
].join("\n");

function namesInSource(entry) {
  const { folder, source } = locate(entry);
  return namesIn(join(folder, source));
}
const lineOf = ({ entry, name }) => `${entry} ${name}`;
const LINES = PUBLIC_NAMES.map(lineOf);
const privateAmong = (imports) =>
  imports
    .filter(({ entry }) => PUBLISHED.has(packageOf(entry)))
    .map(lineOf)
    .filter((line) => !LINES.includes(line));
const isValue = ({ isType }) => !isType;

test("fewer than 300 names are public", () => {
  expect(LINES.length).toBeLessThan(300);
});

test("the list has the entry points that the manifests publish", () => {
  expect(new Set(PUBLIC_NAMES.map(({ entry }) => entry))).toEqual(new Set(ENTRIES));
});

test("each listed name is exported by its entry's source", () => {
  expect(PUBLIC_NAMES.filter(({ entry, name }) => !namesInSource(entry).includes(name))).toEqual([]);
});

test("the docs and the examples import only public names", () => {
  const examples = ["custom-agents", "hosted-turn", "tabletop-mcp"].map((name) => `examples/${name}`);
  const imports = importsIn(DOCS + sourcesOf(examples));
  expect(imports.map(lineOf)).toContain("@clawsentry/engine createEngine");
  expect(privateAmong(imports)).toEqual([]);
});

test("the docs name only entry points that are published", () => {
  const named = DOCS.match(/(?<=`)@clawsentry\/[\w-]+\/[\w/-]+(?=`)/g);
  expect(named.filter((entry) => !ENTRIES.includes(entry))).toEqual([]);
});

test.for(PACKAGES)("the README of $folder shows no private name", ({ folder, manifest }) => {
  const shown = read(folder, "README.md").match(/(?<=`)\w+(?=[`(])/g) ?? [];
  const entries = publishedEntries(manifest).map(({ entry }) => entry);
  const isPublic = (name) => entries.some((entry) => LINES.includes(lineOf({ entry, name })));
  expect(entries.flatMap(namesInSource).filter((name) => shown.includes(name) && !isPublic(name))).toEqual(
    [],
  );
});

test("a library takes only public names with `import()`, which its build leaves as it is", () => {
  const libraries = PACKAGES.filter(({ manifest }) => !manifest.bin);
  const planted = 'const { planted } = await import("@clawsentry/effects");';
  const imports = lateImportsIn(`${sourcesOf(libraries.map(({ folder }) => folder))}\n${planted}`);
  expect(privateAmong(imports)).toEqual(["@clawsentry/effects planted"]);
});

test("only public names are imported from the packages that an app installs and does not bundle", () => {
  const apps = PACKAGES.filter(({ manifest }) => manifest.bin);
  const installed = apps.flatMap(({ manifest }) => Object.keys(manifest.dependencies ?? {}));
  const libraries = readdirSync(join(root, "packages")).map((name) => `packages/${name}`);
  const sources = sourcesOf([...libraries, ...apps.map(({ folder }) => folder)]);
  const imports = [...importsIn(sources), ...lateImportsIn(sources)].filter(
    (one) => isValue(one) && installed.includes(packageOf(one.entry)),
  );
  expect(imports.map(lineOf)).toContain("@clawsentry/channels startHub");
  expect(privateAmong(imports)).toEqual([]);
});

test("the benchmarks and fault tests, which run on the built packages, import only public names", () => {
  const tools = ["bench", "faults", "fake-chats", "hosted-rig", "scripted-model", "testing"];
  const sources = sourcesOf(tools.map((name) => `tooling/${name}`));
  expect(privateAmong([...importsIn(sources), ...lateImportsIn(sources)].filter(isValue))).toEqual([]);
});
