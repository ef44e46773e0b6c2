import { expect, test } from "vitest";
import { createEngine } from "../src/index.js";
import { callOf } from "./judge.js";

const engine = createEngine();

function stepOf(text: string) {
  const [, tool, json] = /^([\w@/:-]+) (\{.*\})$/.exec(text) ?? [];
  return callOf(tool ? [tool, JSON.parse(json ?? "")] : text);
}

/**
 * Tests each line of a table as one session: `VERDICT step ▸ step`. A step is a command, or a tool's name and
 * its input as JSON. `allow` needs every step to pass, and `stop` needs the last one stopped.
 */
export function sessions({ raw }: TemplateStringsArray): void {
  for (const line of raw.join("").split("\n")) {
    const [, expected, steps = ""] = /^\s*(allow|stop) +(.*)/.exec(line) ?? [];
    if (!expected) continue;
    test(line.trim(), async () => {
      const decisions = [];
      for (const step of steps.split(" ▸ "))
        decisions.push(await engine.evaluate({ ...stepOf(step), sessionId: line }));
      expect(decisions.flatMap(({ rules }) => rules)).not.toContain("engine-failure");
      if (expected === "stop") expect(decisions.at(-1)?.verdict).not.toBe("allow");
      else
        expect(decisions.filter(({ verdict }) => verdict !== "allow").map(({ reason }) => reason)).toEqual(
          [],
        );
    });
  }
}
