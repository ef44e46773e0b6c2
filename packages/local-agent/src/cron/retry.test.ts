import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { guest, rig } from "../../test/rig.js";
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
