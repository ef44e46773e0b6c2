import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { realPath } from "./files.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "clawsentry-links-")));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(join(root, "real"));
const links = { live: "real", dangling: "real/gone", chain: "dangling/deep", loop: "loop" };
for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));

test.each([
  ["live", "real"],
  ["live/a/b/c", "real/a/b/c"],
  ["dangling", "real/gone"],
  ["dangling/a/b", "real/gone/a/b"],
  ["chain/a", "real/gone/deep/a"],
  ["loop/a", "loop/a"],
  ["missing/a/b", "missing/a/b"],
])("%s leads to %s", (path, real) => {
  expect(realPath(join(root, path))).toBe(join(root, real));
});
