import { existsSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { call, rig } from "../test/rig.js";
import { sweepAttachments } from "./attachment-sweep.js";

test("reports that each start a subagent come to an end", async () => {
  const script = ({ messages }) =>
    messages[0].content.includes("You are a subagent") || messages.at(-1).role === "tool"
      ? messages.at(-1).content
      : call("spawn", { task: "Again" });
  const { say, agent, heard } = await rig({ script });
  await say("Go.");
  await agent.settled();
  expect(heard.at(-1).text).toContain("started 5 subagents already");
});

test.each([
  [31, {}, false],
  [29, {}, true],
  [31, { keepAttachmentsDays: 0 }, true],
])("an attachment of %i days, under %j, is kept: %s", async (days, defaults, kept) => {
  const { agent, scratch } = await rig({ defaults, files: { "sessions/files/0a/sent.txt": "text" } });
  const file = `${scratch.workspace}/sessions/files/0a/sent.txt`;
  const then = new Date(Date.now() - days * 86_400_000);
  utimesSync(file, then, then);
  await sweepAttachments(agent.setup);
  expect(existsSync(file)).toBe(kept);
});
