import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPolicy, policyJsonSchema } from "./check.js";
import { parsePolicy } from "./parse.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const sample = read("../fixtures/policy.yaml");

test("the sample and the manual's policies are valid, and their examples hold", async () => {
  const manual = [...read("../../../docs/policy.md").matchAll(/```yaml\n([^`]*)```/g)].map(
    (block) => block[1],
  );
  expect(manual.length).toBeGreaterThan(2);
  for (const text of [sample, ...manual]) expect((await checkPolicy(text)).mistakes).toBeUndefined();
});

test("the published JSON Schema is current (`vitest -u` rewrites it)", async () => {
  await expect(`${JSON.stringify(policyJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../policy.schema.json",
  );
});

test.each([
  ["a BOM and CRLF", `\ufeff${sample.replaceAll("\n", "\r\n")}`],
  [
    "other cases",
    sample.replace("preset: medium", "Preset: MEDIUM").replace("protected_paths", "protectedPaths"),
  ],
  ["one value for a list", sample.replace("[migrations]", "migrations").replace("[read]", "Read")],
  ["no for false", sample.replace("shadow: false", "shadow: No")],
  ["an empty key", `${sample}tuning:\n`],
])("%s changes nothing", (_, text) =>
  expect(parsePolicy(text).document).toEqual(parsePolicy(sample).document),
);

test("an empty file is an empty policy, and ~ is a path", () => {
  expect(parsePolicy("# later\n").document).toEqual({});
  expect(parsePolicy("protected_paths: [~, 2024]").document).toEqual({ protected_paths: ["~", "2024"] });
});

test.each([
  ["scratch_paths", "scrach_paths", 5, /scrach_paths is not a known key.*scratch_paths/],
  ["verdict: block", "verdict: allow", 13, /rules\[0\].verdict must be one of defer, block/],
  ["    verdict: block\n", "", 8, /rules\[0\].verdict is missing/],
  ["shadow: false", "shadow: false\nShadow: true", 4, /shadow is given twice/],
  ["[experiments]", "[*.tmp]", 5, /put quotes round/],
  ["[experiments]", "[“experiments”]", 5, /curly quotes/],
  ["    verdict: block", "\tverdict: block", 13, /[Tt]ab/],
  ["version: 1", "version: 2", 1, /later ClawSentry/],
  ["      programs: [shipit]\n", "      hosts: [a]\n", 9, /needs programs/],
  ['"*.billing.example.com"', "https://example.com", 31, /not a URL/],
  [", path: src/generated", "", 46, /needs a path, a host, a target or a command/],
  ["rule: delete-source", "rule: delete-sauce", 46, /names no rule/],
  ["id: billing-api", "id: delete-source", 29, /is taken/],
  ["head exports/march.csv", "ls exports", 27, /is not matched by customer-exports/],
  ["--env staging", "--env prod", 18, /is stopped by no-prod-deploys/],
])("%j as %j is named by its line", async (from, to, line, message) => {
  expect((await checkPolicy(sample.replace(from, to))).mistakes).toEqual([
    { line, message: expect.stringMatching(message) },
  ]);
});

test("no text makes the parser throw", () => {
  const piece = fc.constantFrom(
    ..."rules|match|args|: |- |\n|  |[|]|{|}|&a |*a|? |---|!x |'|~|__proto__|<<".split("|"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const parsed = parsePolicy(pieces.join(""));
      return parsed.document !== undefined || parsed.mistakes[0].line >= 1;
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(parsePolicy("[".repeat(20_000)).mistakes).toHaveLength(1);
});
