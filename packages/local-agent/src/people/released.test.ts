import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { guest, rig } from "../../test/rig.js";
import { openJobs } from "../cron/jobs.js";

const olga = guest("olga");

/** What the first release stored for an owner on a channel, before senders were kept apart. */
async function upgraded() {
  const hash = createHash("sha256").update("chat:olga", "utf16le").digest("hex").slice(0, 32);
  const messages = [
    { role: "user", content: "I keep bees." },
    { role: "assistant", content: "Noted." },
  ];
  const files = {
    "USER.md": "Lives in Oslo.",
    "memory/history.jsonl":
      '{"cursor":1,"timestamp":"2026-01-01T00:00:00.000Z","content":"Sold the boat."}\n',
    [`sessions/chat_olga-${hash}.session.jsonl`]: `${JSON.stringify({ v: 1, key: "chat:olga", messages })}\n`,
  };
  const own = await rig({ script: () => "Fine.", files });
  own.agent.roles.set("chat", { allowFrom: ["olga"] });
  const jobs = openJobs(own.agent.setup.privateDir);
  const job = {
    id: "a1",
    message: "News",
    schedule: { kind: "every", everyMs: 60_000 },
    nextRunAt: 1,
    origin: olga,
  };
  writeFileSync(jobs.file, JSON.stringify({ version: 1, items: [job] }));
  return { ...own, jobs };
}

test("the owner's job runs with their history and memory, as often as before", async () => {
  const { agent, heard, lastSent, jobs } = await upgraded();
  agent.keepUp({ takes: () => true });
  await eventually(() => heard).toEqual([{ to: "chat:olga", text: "Fine." }]);
  expect(lastSent()).toMatch(/Oslo.*I keep bees/);
  expect(jobs.read()[0].nextRunAt).toBeLessThanOrEqual(Date.now() + 60_000);
});

test("the summaries are the owner's alone", async () => {
  const { use } = await upgraded();
  const read = (origin) => use("read_file", { path: "memory/history.jsonl" }, origin);
  expect(await read(olga)).toContain("Sold the boat.");
  expect(await read(guest("ann"))).not.toContain("boat");
});
