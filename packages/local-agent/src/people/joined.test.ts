import { utimesSync } from "node:fs";
import { dirname } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { guest, rig } from "../../test/rig.js";
import { attachedPaths, withFiles } from "../attachments.js";
import { openJobs } from "../cron/jobs.js";

const ann = guest("ann");
const bobInAnnsChat = guest("bob", "ann");

test("those who join a direct chat find their own files, and none that were sent before", async () => {
  const { scratch, model, say, use } = await rig();
  async function send(name, sentAt) {
    const file = { name, mimeType: "text/plain", read: () => Buffer.from(name) };
    const [path] = attachedPaths((await withFiles(scratch.workspace, ann.sessionKey, "", [file])).text);
    utimesSync(path, sentAt, sentAt);
    return path;
  }
  const folder = dirname(await send("payslip.txt", new Date(0)));
  model.push("Got it.");
  await say("Here.", ann);
  await send("menu.txt", new Date("2099-01-01"));
  expect(await use("list_dir", { path: folder }, bobInAnnsChat)).toMatch(/^\w+-menu.txt$/);
});

async function withReminder() {
  const own = await rig();
  await own.use("cron", { action: "add", message: "See the doctor", at: "2099-01-01T09:00" }, ann);
  return { ...own, listed: await own.use("cron", { action: "list" }, bobInAnnsChat) };
}

test("they cannot list what its jobs say", async () => {
  expect((await withReminder()).listed).toMatch(/: private to that chat$/);
});

test("its jobs are not played to them", async () => {
  const { agent, heard, lastSent } = await withReminder();
  await openJobs(agent.setup.privateDir).update(([job]) => Object.assign(job, { nextRunAt: 1 }));
  agent.keepUp({ takes: () => true });
  await eventually(() => heard.at(-1).problem ?? "").toContain("others have joined");
  expect(JSON.stringify(heard) + lastSent()).not.toContain("doctor");
});
