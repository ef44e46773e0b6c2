import { appendFileSync, existsSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { call, guest, owner, rig } from "../test/rig.js";

const files = { "drafts/a.md": "text" };
const removal = { command: "rm -r drafts" };

test("the prompt holds the persona, the Skills and the time", async () => {
  const skill = "---\ndescription: Brews tea\n---\nSteep it.";
  const own = await rig({ script: ["Hi."], files: { "SOUL.md": "Be terse.", "skills/tea/SKILL.md": skill } });
  await own.say("/etc/hosts is what?");
  expect(own.lastSent()).toMatch(
    /Be terse.*Brews tea.*domain-play.*hosts is what\?.*\d\d:\d\d UTC, channel cli/,
  );
});

test.each([
  [{ decision: "allow-once" }, "Exit code: 0", false],
  [{ decision: "deny", reason: "I need those" }, "denied by ann: I need those", true],
  [{ decision: "allow-once", rewrite: { command: "echo instead" } }, "instead\nExit code: 0", true],
  [undefined, "cs-defer-", true],
])("the answer %j to a deferred call", async (answer, told, kept) => {
  const { use, scratch } = await rig({ files });
  const ask = async () => answer && { ...answer, by: "ann" };
  expect(await use("exec", removal, owner, { outlet: { ask } })).toContain(told);
  expect(existsSync(join(scratch.workspace, "drafts"))).toBe(kept);
});

test("an answer given elsewhere withdraws the question", async () => {
  const { use, supervisor } = await rig({ files });
  let question;
  const ask = ({ approval_id }, signal) => {
    question = signal;
    return new Promise(() => supervisor.resolve(approval_id, { decision: "allow-once", by: "dashboard" }));
  };
  expect(await use("exec", removal, owner, { outlet: { ask } })).toBe("Exit code: 0");
  expect(question.aborted).toBe(true);
});

test("a subagent's calls are judged for its sender, and its report comes back as a turn", async () => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const script = async ({ messages }) => {
    const last = messages.at(-1).content;
    if (messages[0].content.includes("You are a subagent")) {
      return messages.length === 2 ? released.then(() => call("exec", removal)) : `Report: ${last}`;
    }
    if (last.startsWith("Tidy"))
      return { toolCalls: [0, 1].map(() => ({ name: "spawn", arguments: { task: "Clear drafts" } })) };
    return last.includes("Its report") ? "It needs approval." : last;
  };
  const { say, agent, heard, records, model, scratch } = await rig({ script, files });
  agent.roles.set("chat", { owners: ["ann"] });
  expect((await say("Tidy up.", guest("ann"))).content).toContain("1 of 1 subagents are at work");
  release();
  await agent.settled();
  expect(heard.at(-1)).toEqual({ to: "chat:ann", text: "It needs approval." });
  expect((await records()).at(-1)).toMatchObject({
    decision: "defer",
    agent_id: "local-agent/subagent",
    principal: "chat:user:ann",
  });
  expect(existsSync(join(scratch.workspace, "drafts"))).toBe(true);
  expect(JSON.stringify(model.requests.at(-2))).not.toMatch(/Tidy up|"name":"spawn"/);
});

test("a goal earns further turns, waits when it is blocked, and outlives a restart", async () => {
  const blocked = call("update_goal", { action: "block", recap: "Which title?" });
  const own = await rig({
    script: [call("create_goal", { objective: "Write the book" }), "Started.", blocked, "Which title?"],
  });
  await own.say("Write a book.");
  expect(own.heard.map(({ text }) => text)).toEqual(["Started.", "Which title?"]);
  await own.restart();
  await own.use("update_goal", { action: "complete" });
  expect(own.lastSent()).toMatch(/Write the book\\n\\nIt is blocked: Which title\?/);
  expect((await own.say("/status")).content).not.toContain("Goal");
});

test("a goal that never ends is paused", async () => {
  const script = ({ messages }) =>
    messages.at(-1).role === "tool" ? "Busy." : call("create_goal", { objective: "All" });
  const { say, heard } = await rig({ script });
  await say("Go.");
  expect(heard.at(-1).text).toContain("paused after 20 turns");
});

test("a message reaches only a chat in which the agent has been spoken to", async () => {
  const { use, say, model, heard } = await rig({ files: { "map.PNG": "" } });
  const message = { content: "Look.", channel: "chat", chat_id: "ann", media: ["map.PNG"] };
  expect(await use("message", message)).toContain("not a connected chat");
  model.push("Hi.");
  await say("Hi.", guest("ann"));
  await use("message", message);
  expect(heard.at(-2)).toMatchObject({
    to: "chat:ann",
    text: "Look.",
    attachments: [{ mimeType: "image/png" }],
  });
});

test.each([
  [[{ status: 429 }, { status: 429 }], /rate limited \(HTTP 429\)/],
  [[{ status: 500 }, { status: 500 }], /failed \(HTTP 500\)/],
  [[{ text: "Half a", fault: "cut" }], /broken|could not be reached/],
  [Array(9).fill({ status: 400, text: "maximum context length exceeded" }), /context window/],
])("a provider's fault is named, and loses no finished turn: %j", async (faults, problem) => {
  const steps = ["First answer.", ...faults];
  const own = await rig({ script: () => steps.shift() ?? "Fine." });
  await own.say("First question.");
  expect(await own.say("Second.", owner, { outlet: { stream() {} } })).toMatchObject({ ok: false });
  expect(own.heard.at(-1).problem).toMatch(problem);
  steps.length = 0;
  await own.restart();
  await own.say("Third.");
  expect(own.lastSent()).toMatch(/First question.*First answer.*Third/);
});

test.runIf(existsSync("/dev/full"))("so are a cut history file and a full disk", async () => {
  const own = await rig({ script: () => "Answer." });
  await own.say("First question.");
  const folder = join(own.scratch.workspace, "sessions");
  const file = join(folder, readdirSync(folder)[0]);
  appendFileSync(file, '{"v":1,"messages":[{"role":"us');
  await own.say("Second question.");
  expect(own.warnings).toEqual([expect.stringContaining("cut or damaged line")]);

  renameSync(file, `${file}.aside`);
  symlinkSync("/dev/full", file);
  await own.say("Third.");
  expect(own.heard.at(-1).problem).toMatch(/could not be saved.*no space left/);
  renameSync(`${file}.aside`, file);
  await own.say("Fourth.");
  expect(own.lastSent()).toMatch(/First question.*Second question.*Fourth/);
});

test("/stop ends the running turn and those behind it", async () => {
  const { say, model } = await rig({ script: [{ fault: "hang" }] });
  const turns = [say("One."), say("Two.")];
  await eventually(() => model.requests.length).toBe(1);
  expect((await say("/STOP@my_bot")).content).toBe("Stopping.");
  expect(await Promise.all(turns)).toMatchObject([{ ok: false }, { ok: false }]);
});
