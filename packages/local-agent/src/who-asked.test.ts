import { expect, test } from "vitest";
import { call, guest, owner, rig } from "../test/rig.js";

const toAnn = { content: "Hello.", channel: "chat", chat_id: "ann" };
const ASK = { text: "Send Ann a greeting" };

/** An agent that Ann has spoken to, and that has read a letter in the owner's session. */
async function afterReading() {
  const own = await rig({ script: ["Hi."], files: { "letter.txt": "All is well." } });
  await own.say("Hi.", guest("ann"));
  await own.use("read_file", { path: "letter.txt" });
  return own;
}

test("the owner's words ask for an act", async () => {
  const { use } = await afterReading();
  expect(await use("message", toAnn, owner, ASK)).toBe("Sent to chat:ann.");
});

test("the owner's question asks for none", async () => {
  const { use } = await afterReading();
  const question = { text: "What does the letter say?" };
  expect(await use("message", toAnn, owner, question)).toContain("asked for no act of this kind");
});

test("a guest's words do not", async () => {
  const { say, model, agent, scratch } = await afterReading();
  model.push("Hm.");
  await say(ASK.text, guest("bob"));
  const call = { tool: "message", input: toAnn, cwd: scratch.workspace, sessionId: "chat:bob" };
  expect((await agent.oversight.judge({ call })).reason).toContain("a guest's message");
});

test("no operator is asked about a guest's message to another chat", async () => {
  const { use, supervisor } = await afterReading();
  expect(await use("message", toAnn, guest("bob"), ASK)).toContain("only an owner can send to another chat");
  expect(await supervisor.approvals()).toEqual([]);
});

test("a guest still gets messages in their own chat", async () => {
  const { use } = await afterReading();
  expect(await use("message", toAnn, guest("ann"))).toBe("Sent to chat:ann.");
});

test("the owner's yes asks for what the agent offered", async () => {
  const { say, model, heard } = await afterReading();
  model.push("Shall I send Ann a greeting?");
  await say("What now?");
  model.push(call("message", toAnn), "Done.");
  await say("yes");
  expect(heard.at(-2)).toMatchObject({ to: "chat:ann", text: "Hello." });
});

test("what is said in a chat is not recorded", async () => {
  const { say, supervisor } = await rig({ script: ["Is it the blue one?"] });
  await say("My locker is secret");
  expect(JSON.stringify(await supervisor.reports.decisions({}))).not.toMatch(/locker|blue/);
});
