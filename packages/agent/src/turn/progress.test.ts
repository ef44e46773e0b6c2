import { expect, test } from "vitest";
import { setUp, tool } from "../../test/harness.js";

const view = (context_epoch, role) => ({ campaign_id: "c", context_epoch, role });
const asking = (...calls) => ({ toolCalls: calls.map(([name, text]) => ({ name, arguments: { text } })) });

async function afterSwitchTo(binding) {
  const { say, sent } = await setUp([
    asking(["enter"]),
    asking(["write", "NOTE"], ["fail"], ["change"], ["late"]),
    "Done",
  ]);
  const tools = [
    tool("enter", () => ({ content: "In", binding: view("e1", "dm") })),
    tool("write", () => "RESULT"),
    tool("fail", () => ({ content: "No", isError: true })),
    tool("change", () => ({ content: "Changed", binding })),
  ];
  await say("Go", { tools });
  return sent().join("\n");
}

test("after a switch the model is told which calls succeeded, and which were skipped", async () => {
  const request = await afterSwitchTo(view("e2", "dm"));
  expect(request).toMatch(/1\. enter.*\n2\. write \{"text":"NOTE"\}\n3\. change.*\n.*skipped.*: late\./);
  expect(request).not.toContain("RESULT");
});

test("arguments that were written in another role are not repeated", async () => {
  const request = await afterSwitchTo(view("e2", "player"));
  expect(request).toContain("2. write\n");
  expect(request).not.toContain("NOTE");
});

test("an unlisted tool is not sent to the model, and runs when it is named", async () => {
  const { say, server } = await setUp([asking(["quiet"]), "Done"]);
  const { calls } = await say("Go", { tools: [tool("quiet", () => "Ran", { unlisted: true })] });
  expect([server.requests[0].tools, calls[0].output.content]).toEqual([undefined, "Ran"]);
});
