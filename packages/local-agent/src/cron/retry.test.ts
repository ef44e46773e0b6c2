import { principalFingerprint } from "@clawsentry/mcp";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { call, guest, rig } from "../../test/rig.js";
import { openJobs } from "./jobs.js";
import { claimDue } from "./run-due.js";

async function reminder() {
  const own = await rig();
  await own.use("cron", { action: "add", message: "Water the plants", at: "2099-01-01T09:00" }, guest("ann"));
  const jobs = openJobs(own.agent.setup.privateDir);
  const chat = { up: false, said: [] };
  const say = async (text) => (chat.up ? chat.said.push(text) : Promise.reject(new Error("down")));
  own.agent.outlets.set("chat", () => ({ reply: say, send: say, fail: say }));
  const makeDue = () => jobs.update(([job]) => Object.assign(job, { nextRunAt: 1 }));
  async function failsOnce() {
    await makeDue();
    own.agent.keepUp({ takes: () => true });
    await eventually(() => jobs.read()[0].retry?.failures).toBe(1);
  }
  return { ...own, jobs, chat, makeDue, failsOnce };
}

test("a reminder outlasts a model and a channel that are both down", async () => {
  const { failsOnce, chat, model, makeDue, jobs } = await reminder();
  await failsOnce();
  chat.up = true;
  model.push("Time to water.");
  await makeDue();
  await eventually(() => jobs.read()).toEqual([]);
  expect(chat.said).toEqual(["Time to water."]);
});

test("with only the model down, its chat still hears what it says", async () => {
  const { failsOnce, chat } = await reminder();
  chat.up = true;
  await failsOnce();
  expect(chat.said).toEqual([expect.stringMatching(/tried again.*Water the plants/s)]);
});

test("with only the channel down, its turn is not played twice", async () => {
  const { failsOnce, chat, model, makeDue } = await reminder();
  model.push("Time to water.");
  await failsOnce();
  chat.up = true;
  await makeDue();
  await eventually(() => chat.said).toEqual(["Time to water."]);
  expect(model.requests).toHaveLength(3);
});

test("one whose process died is due again", async () => {
  const { jobs, makeDue } = await reminder();
  await makeDue();
  const claimAt = async (now) => (await claimDue(jobs, () => true, now)).length;
  expect([await claimAt(1000), await claimAt(2000), await claimAt(60_000)]).toEqual([1, 0, 1]);
});

test("a campaign's reminder that cannot run is not quoted, since its sender may have lost access", async () => {
  const { failsOnce, chat, jobs } = await reminder();
  const binding = {
    ...{ domain: "tabletop", campaign_id: "c", role: "dm", audience: "dm", branch_id: "main" },
    principal_fingerprint: principalFingerprint("chat:user:ann"),
    authorization_fingerprint: "a".repeat(64),
  };
  await jobs.update(([job]) => Object.assign(job, { binding }));
  chat.up = true;
  await failsOnce();
  expect(chat.said).toEqual([expect.not.stringContaining("plants")]);
});

test("a reminder that /stop ends still tells its chat what it says", async () => {
  const { agent, chat, model, makeDue, jobs } = await reminder();
  chat.up = true;
  model.push({ fault: "hang" });
  await makeDue();
  agent.keepUp({ takes: () => true });
  await eventually(() => model.requests).toHaveLength(3);
  agent.stop("chat:ann");
  await eventually(() => jobs.read()).toEqual([]);
  expect(chat.said).toEqual([expect.stringMatching(/Stopped.*Water the plants/s)]);
});

test("a chat hears at the next start that its subagent was cut short", async () => {
  const script = ({ messages }) => {
    if (messages[0].content.includes("You are a subagent")) return { fault: "hang" };
    return messages.at(-1).role === "user" ? call("spawn", { task: "Count." }) : "Started.";
  };
  const own = await rig({ script });
  await own.say("Go.", guest("ann"));
  await eventually(() => own.model.requests).toHaveLength(3);
  await own.restart();
  own.agent.keepUp({ takes: () => true });
  await eventually(() => own.heard.map(({ text }) => text)).toEqual([
    "Started.",
    expect.stringContaining("cut short"),
  ]);
});
