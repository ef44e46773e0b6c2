import { existsSync } from "node:fs";
import { join } from "node:path";
import { analyzeSync } from "@clawsentry/effects";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rig } from "../../test/rig.js";
import { parseUnifiedDiff } from "./unified-diff.js";

const diffOf = (from, to, ...lines) => `${[`--- ${from}`, `+++ ${to}`, ...lines].join("\n")}\n`;
const CHANGE = ["@@ -1 +1 @@", "-one", "+two"];
const judged = (patch) =>
  analyzeSync({ tool: "apply_patch", input: { patch }, cwd: "/home/dev/app" })
    .effects.filter(({ kind }) => kind === "write" || kind === "delete")
    .map(({ path }) => path.path);

test("adds, changes and deletes files as git writes it", async () => {
  const { use, read, scratch } = await rig({ files: { "a.txt": "\ufeffone\r\n" } });
  await use("apply_patch", { patch: diffOf("/dev/null", "b/old.txt", "@@ -0,0 +1 @@", "+x") });
  const patch = [
    `diff --git a/a.txt b/a.txt\nindex 1..2 100644\n${diffOf("a/a.txt", "b/a.txt", ...CHANGE)}`,
    `diff --git a/n b/n\nnew file mode 100644\n${diffOf("/dev/null", "b/n", "@@ -0,0 +1 @@", "+new")}`,
    `diff --git a/old.txt b/old.txt\n${diffOf("a/old.txt", "/dev/null", "@@ -1 +0,0 @@", "-x")}`,
  ].join("");
  expect(await use("apply_patch", { patch })).toBe("Updated a.txt.\nAdded n.\nDeleted old.txt.");
  expect([read("a.txt"), read("n"), existsSync(join(scratch.workspace, "old.txt"))]).toEqual([
    "\ufefftwo\r\n",
    "new\n",
    false,
  ]);
});

test.each([
  [diffOf("b.txt", "b.txt", ...CHANGE), "not in it"],
  [diffOf("b.txt", "c.txt", ...CHANGE), "to move"],
  [diffOf("~/x", "~/x", ...CHANGE), "not a plain path"],
  ["diff --git a/b.txt b/c.txt\nrename from b.txt\nrename to c.txt\n", "may only add"],
])("changes nothing when a later part fails: %j", async (part, problem) => {
  const { use, read } = await rig({ files: { "a.txt": "one\n", "b.txt": "b\n" } });
  expect(await use("apply_patch", { patch: diffOf("a.txt", "a.txt", ...CHANGE) + part })).toContain(problem);
  expect(read("a.txt")).toBe("one\n");
});

test("the guard reads each file of every diff that is accepted", () => {
  const name = fc.constantFrom(
    "x",
    "a/x",
    "b/y z",
    "b/a/x",
    '"b/x"',
    "x\t2020",
    " x",
    "x\r",
    "b/ x",
    "a/~/x",
  );
  const body = fc.constantFrom(
    CHANGE,
    ["@@ -1,2 +1,2 @@", " *** Add File: decoy", "-a", "+b"],
    ["@@ -1 +1 @@", "--- y", "+++ y", "@@ -5 +5 @@", "-a", "+b"],
    ["", ...CHANGE],
  );
  const file = fc
    .tuple(name, fc.boolean(), body)
    .map(([it, isNew, lines]) => diffOf(isNew ? "/dev/null" : it, it, ...lines));
  let accepted = 0;
  for (const parts of fc.sample(fc.array(file, { minLength: 1, maxLength: 2 }), { seed: 5, numRuns: 300 })) {
    let paths = [];
    try {
      paths = parseUnifiedDiff(parts.join("")).map(({ path }) => `/home/dev/app/${path}`);
      accepted++;
    } catch {}
    expect(judged(parts.join(""))).toEqual(expect.arrayContaining(paths));
  }
  expect(accepted).toBeGreaterThan(20);
});
