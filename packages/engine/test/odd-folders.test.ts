import { describe, expect, test } from "vitest";
import { createEngine } from "../src/index.js";

describe.each(["[work] app", "a*b?", "app [old"])("in a project folder named %s", (name) => {
  const cwd = `/home/dev/${name}`;
  const engine = createEngine({ policy: { protectedPaths: ["migrations", "*.lock", "app/[id]/page.tsx"] } });
  const verdictOf = async (tool, input) => (await engine.evaluate({ tool, input, cwd })).verdict;

  test.each(["migrations/1.sql", "deep/yarn.lock", "app/[id]/page.tsx"])("%s is protected", async (path) => {
    expect(await verdictOf("Write", { file_path: `${cwd}/${path}`, content: "x" })).toBe("defer");
  });

  test.each(["rm notes.txt", "rm -rf dist", "echo a > src/a.ts"])("%s passes", async (command) => {
    expect(await verdictOf("Bash", { command })).toBe("allow");
  });
});
