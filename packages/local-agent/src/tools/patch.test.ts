import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "@clawsentry/effects";
import { createEngine } from "@clawsentry/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { guest, rig } from "../../test/rig.js";
import { parsePatch, patched } from "./patch-format.js";

const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const applied = (text, ...lines) =>
  patched(text, parsePatch(patchOf("*** Update File: a", ...lines))[0].hunks);

test.each([
  ["a\nb\nc\n", [" a", "-b", "+B"], "a\nB\nc\n"],
  ["\ufeffa\r\nb", ["-a", "+A", " b", "+c"], "\ufeffA\r\nb\r\nc"],
  ["f\n x\ng\n x\n", ["@@ g", "- x", "+ y"], "f\n x\ng\n y\n"],
  ["x\n\ny\nx\n", ["@@", "-x", "+z", "*** End of File"], "x\n\ny\nz\n"],
  ["a\n\n  b\n", ["@@ -1,3 +1,4 @@", " a", "", " b", "+c", ""], "a\n\n  b\nc\n"],
  ["", ["+a"], "a\n"],
])("patches %j with %j", (text, lines, result) => expect(applied(text, ...lines)).toBe(result));

test.each([
  [["-y"], "are not in it"],
  [["-x"], "more than once"],
  [["x"], "cannot follow"],
  [[" *** Update File: other", "+y"], "out of place"],
  [["*** Add File: b\rc"], "out of place"],
])("refuses %j", (lines, problem) => expect(() => applied("x\nx\n", ...lines)).toThrow(problem));

test("turns any text into any other", () => {
  const lines = fc.array(fc.constantFrom("", "a", " a", "+", "-b", "@@", "*** End Patch"), { minLength: 1 });
  const property = fc.property(lines, lines, (from, to) => {
    const body = [...from.map((line) => `-${line}`), ...to.map((line) => `+${line}`)];
    expect(applied(`${from.join("\n")}\n`, ...body)).toBe(`${to.join("\n")}\n`);
  });
  fc.assert(property, { seed: 5 });
});

test("adds, changes and moves files in one call", async () => {
  const { use, read, scratch } = await rig({ files: { "a.txt": "one\n" } });
  const patch = patchOf(
    "*** Add File: new/b.txt",
    "+b",
    "*** Update File: a.txt",
    "*** Move to: c.txt",
    "-one",
    "+two",
  );
  expect(await use("apply_patch", { patch })).toBe("Added new/b.txt.\nUpdated a.txt, as c.txt.");
  expect([read("new/b.txt"), read("c.txt"), existsSync(join(scratch.workspace, "a.txt"))]).toEqual([
    "b\n",
    "two\n",
    false,
  ]);
});

test("deletes a file", async () => {
  const { use, scratch } = await rig();
  await use("apply_patch", { patch: patchOf("*** Add File: a.txt", "+a") });
  expect(await use("apply_patch", { patch: patchOf("*** Delete File: a.txt") })).toBe("Deleted a.txt.");
  expect(existsSync(join(scratch.workspace, "a.txt"))).toBe(false);
});

test.each([
  [["*** Update File: b.txt", "-missing"], "are not in it"],
  [["*** Add File: b.txt", "+x"], "exists already"],
  [["*** Add File: sessions/x", "+x"], "closed to this tool"],
  [["*** Add File: b.txt/x", "+x"], "b.txt"],
  [["*** Update File: link", "*** Move to: c.txt"], "a link cannot"],
  [["*** Update File: a.txt", "+x"], "named twice"],
])("changes nothing when a later part fails: %j", async (lines, problem) => {
  const { use, read, scratch } = await rig({ files: { "a.txt": "one\n", "b.txt": "b\n" } });
  symlinkSync("b.txt", join(scratch.workspace, "link"));
  const patch = patchOf("*** Update File: a.txt", "-one", "+two", ...lines);
  expect(await use("apply_patch", { patch })).toContain(problem);
  expect([read("a.txt"), read("b.txt")]).toEqual(["one\n", "b\n"]);
});

test("keeps a guest to their own folder", async () => {
  const { use, scratch } = await rig();
  const patch = patchOf(`*** Add File: ${scratch.workspace}/a`, "+x");
  expect(await use("apply_patch", { patch }, guest("ann"))).toContain("outside this chat's own folder");
});

// These calls are only judged.
test.each([
  [["*** Update File: notes.md", "+tea"], "allow"],
  [["*** Update File: notes.md", "+tea", "*** Update File: /home/ann/.ssh/authorized_keys", "+key"], "defer"],
  [["*** Update File: notes.md", "*** Move to: /home/ann/.bashrc"], "defer"],
])("the guard judges %j as its edits: %s", async (lines, verdict) => {
  const place = { cwd: "/home/ann/.nanobot/workspace", home: "/home/ann" };
  const judged = await createEngine().evaluate({
    tool: "apply_patch",
    input: { patch: patchOf(...lines) },
    ...place,
  });
  expect(judged.verdict).toBe(verdict);
});

test("the guard reads each file of every patch that is accepted", async () => {
  const header = fc
    .tuple(
      fc.constantFrom("", "", "", " ", "+"),
      fc.constantFrom("Add File", "Update File", "Delete File", "Move to", "add file"),
      fc.constantFrom("x", "y z", " x", "x ", "x\r", "x\ry", "x\u2028y", "a/~/x", '"x"'),
    )
    .map(([lead, action, path]) => `${lead}*** ${action}: ${path}`);
  const line = fc.oneof(header, fc.constantFrom("+a", "-a", " a", "@@", "", "*** End of File"));
  let accepted = 0;
  for (const lines of fc.sample(fc.tuple(header, fc.array(line, { maxLength: 3 })), {
    seed: 5,
    numRuns: 500,
  })) {
    const patch = patchOf(...lines.flat());
    let paths = [];
    try {
      paths = parsePatch(patch).flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : path));
      accepted++;
    } catch {}
    const { effects } = await analyze({ tool: "apply_patch", input: { patch }, cwd: "/home/dev/app" });
    const judged = effects.map(({ path }) => path?.path);
    expect(judged, patch).toEqual(expect.arrayContaining(paths.map((path) => `/home/dev/app/${path}`)));
  }
  expect(accepted).toBeGreaterThan(20);
});
