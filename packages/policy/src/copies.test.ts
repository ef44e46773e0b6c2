import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { policyCopies } from "./copies.js";
import { parsePolicy } from "./parse.js";

test("finds what format 1 recorded as trusted, for that file alone", () => {
  const trusted = policyCopies(fileURLToPath(new URL("../fixtures/trusted-1", import.meta.url)));
  const copy = trusted.get("/absent/app/.clawsentry/policy.yaml");
  expect(copy?.text).toContain("shipit");
  expect(copy?.document).toEqual(parsePolicy(copy?.text).document);
  expect(trusted.get("/absent/other/.clawsentry/policy.yaml")).toBeUndefined();
});
