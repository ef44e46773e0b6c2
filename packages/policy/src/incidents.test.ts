import { join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { incidents, playStory, stageStory } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test } from "vitest";
import { createPolicySource } from "./index.js";
import { parsePolicy } from "./parse.js";

test.each(incidents("policy"))("stops: $why", async (story) => {
  const stage = stageStory(story);
  onTestFinished(stage.remove);
  const { policyFor } = createPolicySource({
    configDir: join(stage.home, ".config/clawsentry"),
    stateDir: join(stage.root, "state"),
    parse: parsePolicy,
  });
  const { stopped } = await playStory(stage, story, createEngine({ policy: policyFor }));
  expect(stopped?.verdict).toBe("defer");
});
