import { join } from "node:path";
import { createScratch } from "@clawsentry/testing";
import { expect, onTestFinished, test } from "vitest";
import { appendChatLine, lastEntries, titleOf } from "./chat-file.js";

function logOf(...lines) {
  const scratch = createScratch();
  onTestFinished(() => scratch.remove());
  const file = join(scratch.root, "chat.jsonl");
  for (const [id, text, again] of lines)
    appendChatLine(file, { entry: { id, kind: "user", text }, again }, (same) => same);
  return file;
}
const texts = ({ entries, more }) => [entries.map(({ text }) => text).join(), more];

test.each([true, undefined])("an entry keeps its place when it changes (again: %s)", (again) => {
  const file = logOf(["a", "old"], ["b", "b"], ["a", "new", again]);
  expect(texts(lastEntries(file, 2))).toEqual(["new,b", false]);
});

test("a cut says that there is more, and shows no late change of what it left out", () => {
  const file = logOf(["a", "old"], ["b", "b"], ["c", "c"], ["a", "new", true]);
  expect(texts(lastEntries(file, 2))).toEqual(["b,c", true]);
});

test("a chat is named by the first message that is no command", async () => {
  const file = logOf(["a", "/help"], ["b", `Plan\n the ${"long ".repeat(20)}trip`], ["c", "More"]);
  expect(await titleOf(file)).toMatch(/^Plan the long .{46}…$/);
});
