import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { guest, rig } from "../test/rig.js";
import { tasksIn } from "./heartbeat.js";

test.each([
  ["# Tasks\nAbout this file.\n## Active Tasks\n<!-- Add\nyours -->\n\n## Completed\n- Old\n", ""],
  ["# Tasks\r\n- [x] Old\r\n- [ ]\r\n---\r\n", ""],
  ["# Tasks\r\n- [ ] Check the mail\r\n## Done\r\n- Old", "# Tasks\n- [ ] Check the mail"],
  ["Water the plants", "Water the plants"],
])("the tasks in %j are %j", (file, tasks) => expect(tasksIn(file)).toBe(tasks));

test("tells only news, in the owner's direct chat, and leaves its history alone", async () => {
  const { agent, say, heard, model, lastSent } = await rig({
    script: ["Hello.", "Hello.", "Hello.", "**HEARTBEAT_OK**", "The oven is on.", { fault: "hang" }],
    files: { "HEARTBEAT.md": "- Check the oven" },
    gateway: { heartbeat: { intervalS: 0.1 } },
  });
  agent.roles.set("chat", { owners: ["ann"] });
  for (const [name, chat] of [["ann"], ["ann", "group"], ["bob"]])
    await say("Hi.", { ...guest(name, chat), senderId: name });
  agent.keepUp({ takes: () => true, beats: true });
  await eventually(() => model.requests.length).toBe(6);
  expect(heard.slice(3)).toEqual([{ to: "chat:ann", text: "The oven is on." }]);
  expect(lastSent()).toContain("Check the oven");
  expect(lastSent()).not.toContain("The oven is on.");
});
