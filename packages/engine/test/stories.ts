import { playStory, type Stage, type Story, stageStory } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test } from "vitest";
import { createEngine, type EngineOptions } from "../src/index.js";
import { nodeDisk } from "../src/node.js";

export { incidents, misses } from "@clawsentry/testing/stories";

type Options = (stage: Stage) => EngineOptions;

/** Plays a story through an engine that sees the real disk. Its scratch home goes when the test ends. */
export async function play(story: Story, options?: Options) {
  const stage = stageStory(story);
  onTestFinished(stage.remove);
  const engine = createEngine({ disk: nodeDisk(), ...options?.(stage) });
  return { stage, engine, ...(await playStory(stage, story, engine)) };
}

/** One test for each story. Nothing is saved here, so a story that must be `kept` must be stopped. */
export function testStories(stories: Story[], options?: Options): void {
  for (const story of stories) {
    test(`${story.expect}: ${story.why ?? JSON.stringify(story.steps)}`, async () => {
      const { decisions, stopped } = await play(story, options);
      expect(decisions.flatMap(({ rules }) => rules)).not.toContain("engine-failure");
      if (story.expect === "allow") expect(stopped?.reason).toBeUndefined();
      else expect(stopped).toBeDefined();
    });
  }
}
