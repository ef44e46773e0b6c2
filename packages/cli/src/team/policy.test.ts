import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@clawsentry/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { handOut } from "./policy.js";

vi.mock("../policy/source.js", () => import("@clawsentry/policy/parse"));

test("an empty file is handed out only once nobody is writing it", () => {
  const scratch = createScratch();
  onTestFinished(scratch.remove);
  vi.useFakeTimers({ toFake: ["performance", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const file = join(scratch.root, "team.yaml");
  writeFileSync(file, "preset: high");
  const policy = handOut(file);

  vi.advanceTimersByTime(1000);
  writeFileSync(file, "");
  utimesSync(file, new Date(), new Date());
  expect(policy()).toBe("preset: high");
  vi.advanceTimersByTime(4000);
  expect(policy()).toBe("");
});
