import { createScratch } from "@clawsentry/testing";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";

test("of two equal calls that wait for their checkpoints together, one answer passes one", async () => {
  const scratch = createScratch();
  onTestFinished(scratch.remove);
  const checkpoints = { save: async () => ({ saved: true, id: "saved", foreign: [] }) };
  const engine = createEngine({ disk: nodeDisk(), checkpoints });
  const input = { command: "git push --force origin main" };
  const call = { tool: "Bash", input, cwd: scratch.workspace, sessionId: "s" };
  await engine.answer("s", (await engine.evaluate(call)).fingerprint, { scope: "once", by: "ann" });
  const twins = await Promise.all([engine.evaluate(call), engine.evaluate(call)]);
  expect(twins.map(({ verdict }) => verdict).sort()).toEqual(["allow", "defer"]);
});
