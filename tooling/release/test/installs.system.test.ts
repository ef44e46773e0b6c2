import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createScratch } from "@clawsentry/testing";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/bootstrap.mjs";
import {
  createProject,
  fromTarballs,
  lendSqliteAddon,
  megabytesIn,
  NPM_INSTALL,
  PACKAGES,
  packAll,
  run,
  userEnv,
} from "./installs.js";
import { expectCommandsToStart, expectGuardToWork } from "./main-job.js";

const GENERATED = new Set([".git", "node_modules", "dist", ".turbo", ".types"]);
const APPS = PACKAGES.filter(({ manifest }) => manifest.bin);

function emptyProject() {
  const scratch = createScratch();
  onTestFinished(() => scratch.remove());
  const project = createProject(join(scratch.root, "app"));
  return { scratch, project, modules: join(project, "node_modules") };
}

async function installPacked(name, ...options) {
  const place = emptyProject();
  const tarballs = await packAll(join(place.scratch.root, "packed"));
  const overrides = fromTarballs(tarballs);
  createProject(place.project, { dependencies: fromTarballs(tarballs, [name]), overrides });
  await run(place.project, [...NPM_INSTALL, ...options]);
  return place;
}

async function commitWorkingTree(scratch) {
  const repository = join(scratch.root, "repository");
  cpSync(root, repository, { recursive: true, filter: (path) => !GENERATED.has(basename(path)) });
  const git = (...args) =>
    run(repository, ["git", "-c", "user.name=test", "-c", "user.email=", ...args], scratch.env);
  await git("init", "--initial-branch", "main");
  await git("add", ".");
  await git("commit", "--message", "The working tree");
  return repository;
}

test("the packed clawsentry guards, from an empty folder, and is small", async () => {
  const { scratch, project, modules } = await installPacked("clawsentry", "--ignore-scripts");
  expect(megabytesIn(modules)).toBeLessThan(35);
  lendSqliteAddon(join(modules, "better-sqlite3"));
  await expectGuardToWork(scratch, project);
  await expectCommandsToStart(scratch, project, APPS.find(({ name }) => name === "clawsentry").manifest.bin);
});

test("the engine judges alone, with no native build, in under 3 MB", async () => {
  const { scratch, project, modules } = await installPacked("@clawsentry/engine");
  expect(megabytesIn(modules)).toBeLessThan(3);
  expect(readFileSync(join(project, "package-lock.json"), "utf8")).not.toContain("hasInstallScript");
  expect(readdirSync(modules, { recursive: true }).filter((file) => /\.(node|gyp)$/.test(file))).toEqual([]);

  const cases = {
    "npm test": "allow",
    "git reset --hard": "defer",
    "rm -r -f ~": "block",
    "python3 -c \"import shutil; shutil.rmtree('/')\"": "block",
    "node -e \"fs.rmSync('/', { recursive: true })\"": "block",
  };
  writeFileSync(
    join(project, "judge.js"),
    `import { createEngine } from "@clawsentry/engine";
    for (const command of ${JSON.stringify(Object.keys(cases))}) {
      const call = { tool: "Bash", input: { command }, cwd: "/home/dev/app", home: "/home/dev" };
      console.log((await createEngine().evaluate(call)).verdict);
    }`,
  );
  const verdicts = await run(project, [process.execPath, "judge.js"], userEnv(scratch, project));
  expect(verdicts.trim().split("\n")).toEqual(Object.values(cases));
});

test("npm installs the repository from git, with every app's commands", { timeout: 600_000 }, async () => {
  const { scratch, project, modules } = emptyProject();
  const repository = await commitWorkingTree(scratch);
  await run(project, [...NPM_INSTALL, `git+${pathToFileURL(repository)}`]);
  rmSync(repository, { recursive: true });
  expect(megabytesIn(modules)).toBeLessThan(35);
  await expectGuardToWork(scratch, project);
  await expectCommandsToStart(
    scratch,
    project,
    Object.assign({}, ...APPS.map(({ manifest }) => manifest.bin)),
  );
});

test("the pending changesets give all published packages one version, and leave the rest alone", async () => {
  const { scratch } = emptyProject();
  const repository = await commitWorkingTree(scratch);
  await run(repository, [join(root, "node_modules/.bin/changeset"), "status", "--output", "plan.json"]);
  const { changesets, releases } = JSON.parse(readFileSync(join(repository, "plan.json"), "utf8"));
  const bumped = releases.filter(({ type }) => type !== "none");
  const expected = changesets.some(({ releases }) => releases.length > 0) ? PACKAGES : [];
  expect(bumped.map(({ name }) => name).sort()).toEqual(expected.map(({ name }) => name).sort());
  expect(new Set(bumped.map(({ newVersion }) => newVersion)).size).toBeLessThan(2);
});
