import { expect, test } from "vitest";
import { analyze, onlyReads } from "./index.js";

async function reads(command) {
  const call = { tool: "Bash", input: { command }, cwd: "/home/dev/project", home: "/home/dev" };
  return onlyReads("Bash", (await analyze(call)).effects);
}

test.each([
  "sed 's/.*/terraform apply/e' a",
  "sort --compress-program=./x a",
  "rg --pre ./deploy a",
  "git grep -O./deploy a",
  "git diff --ext-diff",
  "tree -o out",
  "less -o out a",
  "file -C -m a",
])("an option makes a reading program act: %s", async (command) => {
  expect(await reads(command)).toBe(false);
});

test.each(["sort -u a", "rg --pretty a", "git log --oneline", "tree -L 2", "find . -exec grep a {} +"])(
  "it only reads: %s",
  async (command) => expect(await reads(command)).toBe(true),
);
