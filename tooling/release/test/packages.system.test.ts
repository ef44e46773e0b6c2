import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@clawsentry/testing";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PUBLIC_NAMES, packageOf, publishedEntries } from "../../config/surface.mjs";
import { root } from "../../scripts/bootstrap.mjs";
import {
  createProject,
  fromTarballs,
  lendSqliteAddon,
  PACKAGES,
  PNPM,
  packAll,
  run,
  userEnv,
} from "./installs.js";
import { namesIn } from "./names.js";
import { exampleOf } from "./readme.js";

const scratch = createScratch();
const projects = join(scratch.root, "projects");
const projectOf = (folder) => join(projects, folder.replace("/", "-"));
const read = (...path) => readFileSync(join(...path), "utf8");
const exampleIn = (folder) =>
  exampleOf(existsSync(join(root, folder, "README.md")) ? read(root, folder, "README.md") : "");
const { devDependencies } = JSON.parse(read(root, "package.json"));
let tarballs;

function builtIn(folder, ending) {
  const files = readdirSync(join(folder, "dist"), { recursive: true }).filter((file) =>
    file.endsWith(ending),
  );
  return files.map((file) => read(folder, "dist", file)).join("\n");
}
const LIBRARIES = PACKAGES.filter(({ manifest }) => manifest.exports).map(({ folder }) => join(root, folder));
const TESTED_CLASSES = new Set(
  LIBRARIES.flatMap((folder) => builtIn(folder, ".js").match(/(?<=instanceof )[a-zA-Z]+/g) ?? []),
);
/**
 * As esbuild writes them: a variable that is set later, a symbol, a collection that starts empty, and the module's
 * own path. Each copy of `newId` draws its own random `idPrefix`, so ids still differ.
 */
const OF_ONE_COPY = /^var (?!idPrefix;)\w+(;| = .*(\bSymbol\(|new (Weak)?(Map|Set)\(\)).*)$|import\.meta/gm;

// One project for each package. With no hoisting, a package can reach only what it declares.
beforeAll(async () => {
  tarballs = await packAll(join(scratch.root, "packed"));
  for (const { folder, name } of PACKAGES) {
    const ours = [name, ...exampleIn(folder).installs.filter((other) => other in tarballs)];
    createProject(projectOf(folder), {
      dependencies: { ...fromTarballs(tarballs, ours), "@types/node": devDependencies["@types/node"] },
    });
  }
  const settings = { packages: ["*"], hoist: false, engineStrict: true, overrides: fromTarballs(tarballs) };
  writeFileSync(join(createProject(projects), "pnpm-workspace.yaml"), JSON.stringify(settings));
  await run(projects, [...PNPM, "install", "--ignore-scripts", "--prefer-offline", "--no-frozen-lockfile"]);
  const store = join(projects, "node_modules/.pnpm");
  const sqlite = readdirSync(store).find((name) => name.startsWith("better-sqlite3@"));
  lendSqliteAddon(join(store, sqlite, "node_modules/better-sqlite3"));
}, 240_000);
afterAll(() => scratch.remove());

describe.concurrent.for(PACKAGES)("$name", ({ folder, name, manifest }) => {
  const project = projectOf(folder);
  const installed = join(project, "node_modules", name);
  const node = (...args) => run(project, [process.execPath, ...args], userEnv(scratch, project));
  const entries = publishedEntries(manifest);
  const listed = PUBLIC_NAMES.filter(({ entry }) => packageOf(entry) === name);

  test("passes publint", async () => {
    const tarball = new Uint8Array(readFileSync(tarballs[name])).buffer;
    const { messages, pkg } = await publint({ pack: { tarball }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("ships its licence and metadata, and nothing of the checkout", () => {
    const packed = read(installed, "package.json");
    expect(JSON.parse(packed)).toMatchObject({
      description: expect.stringMatching(/\w/),
      keywords: expect.arrayContaining(["clawsentry"]),
      license: "MIT",
      engines: { node: ">=20.19" },
    });
    expect(packed).not.toMatch(/workspace:|catalog:|@clawsentry\/source|devDependencies/);
    expect(read(installed, "LICENSE")).toBe(read(root, "LICENSE"));
    const files = readdirSync(installed, { recursive: true }).filter(
      (file) => !file.startsWith("node_modules"),
    );
    expect(files.filter((file) => /\.test\.|^(src|test|fixtures)$|code-cache|\.turbo/.test(file))).toEqual(
      [],
    );
  });

  test("credits each package that it bundles", () => {
    const dist = join(installed, "dist");
    const files = readdirSync(dist, { recursive: true });
    const textOf = (pattern) =>
      files.flatMap((file) => (pattern.test(file) ? read(dist, file) : [])).join("\n");
    // esbuild heads each module with its path.
    const bundled = textOf(/\.[cm]?js$/).matchAll(/^\/\/ \.\..*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
    const notices = textOf(/THIRD-PARTY-NOTICES\.md$/);
    const names = new Set([...bundled].map(([, other]) => other));
    expect([...names].filter((other) => !notices.includes(`## ${other} `))).toEqual([]);
  });

  // Node finds such a library's named exports, so tests of the source pass. A bundle has only `default`.
  test("takes `default` from each CommonJS library that it bundles and loads late", () => {
    const dist = join(installed, "dist");
    const chunks = readdirSync(dist).filter((file) => /\.m?js$/.test(file));
    const commonJs = chunks.filter((file) => /^export default require_/m.test(read(dist, file)));
    const lines = chunks.flatMap((file) => read(dist, file).split("\n"));
    const loads = lines.filter((line) => commonJs.some((file) => line.includes(`import("./${file}")`)));
    expect(loads.filter((line) => !/\bdefault\b/.test(line))).toEqual([]);
  });

  test("runs its README's example", async () => {
    const { code, installs, prints } = exampleIn(folder);
    expect(installs).toContain(name);
    writeFileSync(join(project, "example.js"), code);
    const output = await node("example.js");
    expect(output).toMatch(/\S/);
    for (const text of prints) expect(output.replace(/\s+/g, " ")).toContain(text);
  });

  if (entries.length === 0) return;

  test("exports the listed names, and no others", () => {
    for (const { entry, code, types } of entries) {
      const own = listed.filter((line) => line.entry === entry);
      const values = own.filter(({ isType }) => !isType);
      expect(namesIn(join(installed, types))).toEqual(own.map((line) => line.name).sort());
      expect(namesIn(join(installed, code))).toEqual(values.map((line) => line.name).sort());
    }
  });

  test("copies no state, and no class that `instanceof` tests, from another of our packages", () => {
    // esbuild heads each module with its path.
    const copied = builtIn(installed, ".js").match(/^\/\/ \.\.\/[\w-]+\/src\/.*\n((?!\/\/ ).*\n)*/gm) ?? [];
    const code = copied.join("");
    const classes = code.match(/(?<=^var )[a-zA-Z]+(?=\d* = class)/gm) ?? [];
    expect(code.match(OF_ONE_COPY) ?? []).toEqual([]);
    expect(classes.filter((declared) => TESTED_CLASSES.has(declared))).toEqual([]);
  });

  test("passes attw", async () => {
    const attw = join(import.meta.dirname, "../node_modules/.bin/attw");
    const options = ["--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
    expect(await run(project, [attw, tarballs[name], ...options])).not.toContain("does not contain types");
  });

  test("loads each export, and its types resolve", async () => {
    const imports = entries
      .map(({ entry }, index) => `export * as entry${index} from "${entry}";\n`)
      .join("");
    // A listed value must be one to the compiler too.
    const values = listed
      .filter(({ isType }) => !isType)
      .map((line, index) => `import { ${line.name} as v${index} } from "${line.entry}";\nvoid v${index};\n`);
    for (const file of ["all.js", "all-types.ts"])
      writeFileSync(join(project, file), imports + values.join(""));
    await node("all.js");
    const tsc = [join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--pretty", "false"];
    const options = ["--module", "nodenext", "--types", "node", "all-types.ts"];
    const output = await run(project, [...tsc, ...options]).catch((error) => error.stdout || error.message);
    expect(output).toBe("");
  });
});

// Two declarations of a class with private members are two types, and neither fits where the other is wanted.
test("no class is declared by two packages", () => {
  const classes = LIBRARIES.flatMap(
    (folder) => builtIn(folder, ".d.ts").match(/(?<=^declare class )\w+/gm) ?? [],
  );
  expect(classes).toContain("ModelError");
  expect(classes.filter((name, index) => classes.indexOf(name) !== index)).toEqual([]);
});
