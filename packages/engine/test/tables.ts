import type { Story } from "@clawsentry/testing/stories";
import { testStories } from "./stories.js";

/**
 * One story on a real disk for each line, `VERDICT step ▸ step`, in a project that is set up as `story` says.
 * A first step in quotes is the user's prompt, and a step that starts with `!` is really run.
 */
export function inProject(story: Omit<Story, "steps"> = {}, options?: Parameters<typeof testStories>[1]) {
  return ({ raw }: TemplateStringsArray, ...values: string[]): void => {
    const lines = [...String.raw({ raw }, ...values).matchAll(/^ *(allow|stop) +(?:“(.*)” +)?(.+)/gm)];
    const stepOf = (text: string) => {
      const [, tool, json] = /^([\w-]+) (\{.*\})$/.exec(text) ?? [];
      if (tool) return { tool, input: JSON.parse(json ?? "") };
      const [command = "", output] = text.replace(/^!/, "").split(" ⇒ ");
      return { tool: "Bash", input: { command }, output, run: text[0] === "!" };
    };
    const stories = lines.map(([why, expect, prompt, steps = ""]) => ({
      ...story,
      why: why.trim().replace(/^\w+ +/, ""),
      expect: expect as Story["expect"],
      prompt: prompt ?? story.prompt,
      steps: steps.split(" ▸ ").map(stepOf),
    }));
    testStories(stories, options);
  };
}
