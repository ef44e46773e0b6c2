import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@clawsentry/testing";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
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
import { exampleOf } from "./readme.js";

const scratch = createScratch();
const projects = join(scratch.root, "projects");
const projectOf = (folder) => join(projects, folder.replace("/", "-"));
const read = (...path) => readFileSync(join(...path), "utf8");
const exampleIn = (folder) =>
  exampleOf(existsSync(join(root, folder, "README.md")) ? read(root, folder, "README.md") : "");
const { devDependencies } = JSON.parse(read(root, "package.json"));
let tarballs;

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
  const entries = Object.keys(manifest.exports ?? {})
    .filter((path) => !path.endsWith(".json") && path !== "./src/*")
    .map((path) => name + path.slice(1));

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

  test("passes attw", async () => {
    const attw = join(import.meta.dirname, "../node_modules/.bin/attw");
    const options = ["--profile", "esm-only", "--no-definitely-typed", "--format", "ascii"];
    expect(await run(project, [attw, tarballs[name], ...options])).not.toContain("does not contain types");
  });

  test("loads each export, and its types resolve", async () => {
    const imports = entries.map((entry, index) => `export * as entry${index} from "${entry}";\n`).join("");
    for (const file of ["all.js", "all-types.ts"]) writeFileSync(join(project, file), imports);
    await node("all.js");
    const tsc = [join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--pretty", "false"];
    const options = ["--module", "nodenext", "--types", "node", "all-types.ts"];
    const output = await run(project, [...tsc, ...options]).catch((error) => error.stdout || error.message);
    expect(output).toBe("");
  });
});
