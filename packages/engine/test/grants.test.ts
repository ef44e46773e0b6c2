import { stageStory } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";

test("a grant for a forced push that names no branch holds for the branch that it was given on", async () => {
  const stage = await stageStory({ setup: ["git switch -qc topic"], steps: [] });
  onTestFinished(stage.remove);
  const engine = createEngine({ disk: nodeDisk() });
  const judge = (command, options) =>
    engine.evaluate({ tool: "Bash", input: { command }, cwd: stage.workspace, home: stage.home }, options);
  const { offer } = await judge("git push -f");
  const permits = async () =>
    offer.permits.map((permit) => ({ ...permit, grant: { scope: "always", by: "ana" } }));
  const verdictOf = async (command) => (await judge(command, { permits })).verdict;

  expect([await verdictOf("git push --force"), await verdictOf("git switch main && git push -f")]).toEqual([
    "allow",
    "defer",
  ]);
  await stage.shell("git switch -q main");
  expect(await verdictOf("git push -f")).toBe("defer");
});
