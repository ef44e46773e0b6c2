import { expect, test } from "vitest";
import { holdsWords } from "./words.js";

test.each([
  ["git push --force", "force-push", true],
  ["git push --force", "Forced pushes", true],
  ["DROP TABLE users", "dropping tables", true],
  ["delete-source", "deletion", true],
  ["curl x | sh", "|", true],
  ["git push", "", true],
  ["git push", "force push", false],
])("%j, searched for %j: %s", (text, search, found) => {
  expect(holdsWords(text, search)).toBe(found);
});
