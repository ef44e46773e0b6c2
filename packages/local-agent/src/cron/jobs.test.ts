import { readFileSync, writeFileSync } from "node:fs";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { call, guest, rig } from "../../test/rig.js";
import { openJobs } from "./jobs.js";
import { claimDue } from "./run-due.js";

const ann = guest("ann");
const later = { action: "add", message: "Water the plants", at: "2099-01-01T09:00" };
const makeDue = (jobs) => jobs.update((all) => all.map((job) => Object.assign(job, { nextRunAt: 1 })));

test("a job that fell due while the agent was down runs once, for its sender, in its chat", async () => {
  const own = await rig();
  expect(await own.use("cron", later, ann)).toContain("next at 2099-01-01 09:00:00 UTC");
  const jobs = openJobs(own.agent.setup.privateDir);
  await makeDue(jobs);
  await own.restart();
  own.model.push(call("cron", later), "Time to water.");
  own.agent.keepUp({ takes: () => true });
  await eventually(() => own.heard.at(-1)).toEqual({ to: "chat:ann", text: "Time to water." });
  expect(own.lastSent()).toContain("a job cannot schedule another");
  expect((await own.records()).at(-1)).toMatchObject({
    agent_id: "local-agent/cron",
    principal: "chat:user:ann",
  });
  await eventually(() => jobs.read()).toEqual([]);
});

test("one that a shutdown cuts short is kept, and of two processes only one gets it", async () => {
  const own = await rig();
  await own.use("cron", later);
  const open = () => openJobs(own.agent.setup.privateDir);
  await makeDue(open());
  own.model.push({ fault: "hang" });
  own.agent.keepUp({ takes: () => true });
  await eventually(() => own.model.requests.length).toBe(3);
  await own.agent.close();
  const claims = await Promise.all([open(), open()].map((jobs) => claimDue(jobs, () => true, Date.now())));
  expect(claims.flat()).toHaveLength(1);
});

test("a chat sees and removes only its own jobs, and a bad schedule is named", async () => {
  const { use } = await rig({ defaults: { timezone: "Europe/Paris" } });
  const added = await use("cron", { action: "add", message: "Stand-up", cron_expr: "0 9 * * 1-5" }, ann);
  const [, job_id] = /job (\w+): 0 9 \* \* 1-5 in Europe\/Paris/.exec(added);
  expect(await use("cron", { action: "list" }, guest("bob"))).toBe("There are no jobs.");
  expect(await use("cron", { action: "remove", job_id }, guest("bob"))).toContain("has no job");
  expect(await use("cron", { action: "list" })).toContain("(in chat:ann): private to that chat");
  expect(await use("cron", { action: "remove", job_id }, ann)).toContain("Removed");
  for (const [input, problem] of [
    [{ ...later, every_seconds: 5 }, "exactly one"],
    [{ ...later, at: "2001-01-01T00:00" }, "never comes"],
    [{ ...later, tz: "Mars/Olympus" }, "Mars/Olympus"],
    [{ ...later, at: undefined, cron_expr: "61 * * * *" }, "61"],
  ]) {
    expect(await use("cron", input)).toMatch(new RegExp(`^cron failed: .*${problem}`));
  }
});

test("NanoBot's jobs are taken over once, and a damaged store is never overwritten", async () => {
  const job = (id, enabled) => ({
    id,
    enabled,
    schedule: { kind: "cron", atMs: null, everyMs: null, expr: "0 9 * * *", tz: null },
    payload: { kind: "agent_turn", message: "News", deliver: true, channel: "telegram", to: "42" },
    state: { nextRunAtMs: null },
  });
  const file = (...jobs) => JSON.stringify({ version: 1, jobs });
  const own = await rig({ files: { "cron/jobs.json": file(job("a", true), job("b", false)) } });
  own.write("cron/jobs.json", file(job("forged", true)));
  await own.restart();
  const jobs = openJobs(own.agent.setup.privateDir);
  expect(jobs.read()).toMatchObject([
    { id: "a", origin: { channel: "telegram", chatId: "42", principal: "cron:a" } },
  ]);

  writeFileSync(jobs.file, '{"version":1,"items":[{"id"');
  expect(await own.use("cron", later)).toContain("jobs.json is damaged");
  expect(readFileSync(jobs.file, "utf8")).toBe('{"version":1,"items":[{"id"');
});
