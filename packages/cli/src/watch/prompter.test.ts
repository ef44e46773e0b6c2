import { expect, test, vi } from "vitest";
import { Prompter } from "./prompter.js";

vi.mock("../operator/approval.js", () => ({ renderApproval: ({ command }) => command }));

async function answersTo(keys) {
  const answers = [];
  const write = vi.fn();
  const prompter = new Prompter({ look: { paint: (_, text) => text }, by: "ana", write });
  prompter.operator = {
    list: async () => [{ approval_id: "1", command: "terraform destroy" }],
    answer: async (_, { decision }) => void answers.push(decision),
  };
  prompter.refresh();
  await vi.waitFor(() => expect(write).toHaveBeenCalled());
  await Promise.all([...keys].map((key) => prompter.press(key)));
  return answers;
}

test("one key alone allows a call", async () => {
  expect(await answersTo("a")).toEqual(["allow-once"]);
});

test.each(["ask a dba", "wait", "not a"])("typing %j allows nothing", async (words) => {
  expect(await answersTo(words)).toEqual([]);
});
