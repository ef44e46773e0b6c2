import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTabletop, listen } from "@clawsentry/tabletop-mcp";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { call, guest, rig } from "../test/rig.js";
import { openJobs } from "./cron/jobs.js";

const SECRET = "a-signing-secret-of-thirty-two-bytes";
const PLOT = "The butler is the lich.";
const campaign = { campaign_id: "keep" };

async function table(options) {
  const verified = [];
  const server = await listen(
    createTabletop({ secrets: [SECRET], onVerified: (_, caller) => verified.push(caller) }),
  );
  onTestFinished(server.close);
  const tools = {
    ssrfWhitelist: ["127.0.0.1/32"],
    mcpServers: { tabletop: { url: server.url, delegationSecret: SECRET } },
  };
  const own = await rig({ tools, files: { "USER.md": "The owner lives in Oslo." }, ...options });
  const enter = (origin) => own.use("mcp_tabletop_campaign_query", campaign, origin);
  const tell = (text, origin) => {
    own.model.push("Noted.");
    return own.say(text, origin);
  };
  return Object.assign(own, { enter, tell, verified });
}

function allTextUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return entries.map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8")).join();
}

test("a campaign's session has no memory and no way out, and leaves nothing in the workspace", async () => {
  const own = await table();
  await own.tell("Hello.", guest("bob"));
  await own.enter();
  await own.tell(PLOT);
  expect(own.lastSent()).not.toContain("Oslo");
  expect(own.offered()).toContain("portray_npc");
  for (const name of ["exec", "write_file", "edit_file", "web_fetch", "web_search"])
    expect(own.offered()).not.toContain(name);
  expect(await own.use("read_file", { path: "USER.md" })).toContain("stays out of a campaign");
  const message = { content: PLOT, channel: "chat", chat_id: "bob" };
  expect(await own.use("message", message, undefined, { text: "Send it to Bob." })).toContain(
    "nothing of a campaign",
  );
  await own.use("cron", { action: "add", message: PLOT, every_seconds: 3600 });
  await own.use("mcp_tabletop_render_map", { ...campaign, view: "dm_only" });
  expect(own.heard.at(-2).attachments).toMatchObject([{ mimeType: "image/png" }]);

  await own.restart();
  await own.tell("Who is it?");
  expect(own.lastSent()).toContain(PLOT);
  await own.say("/new");
  expect((await own.say("/dream")).content).toContain("nothing new");
  expect(await own.use("cron", { action: "list" })).toContain("private to a campaign");
  expect(own.lastSent()).toContain("Oslo");
  expect(own.lastSent()).not.toContain(PLOT);
  expect(allTextUnder(own.scratch.workspace)).not.toContain(PLOT);
  expect(await own.agent.sessions()).toMatchObject([{ key: "cli:direct" }, { key: "chat:bob" }]);

  await openJobs(own.agent.setup.privateDir).update(([job]) => Object.assign(job, { nextRunAt: 1 }));
  own.model.push(`Reminder: ${PLOT}`);
  own.agent.keepUp({ takes: () => true });
  await eventually(() => own.heard.at(-1).text).toContain("Reminder");
  expect(own.lastSent()).not.toContain("Oslo");
  await own.tell("Anything new?");
  expect(own.lastSent()).not.toContain(PLOT);
});

test("in a group each sender signs as themselves, and the game master's view stays out", async () => {
  const own = await table();
  const [ann, bob, cat] = ["ann", "bob", "cat"].map((name) => guest(name, "party"));
  expect(await own.enter(ann)).toContain("game master's view");
  expect(await own.enter(bob)).toContain("player");
  // Bob's first is the check of his access, before anything is replayed.
  expect(own.verified.map(({ principal }) => principal)).toEqual([
    "chat:user:ann",
    "chat:user:bob",
    "chat:user:bob",
  ]);
  await own.tell("My character is a spy.", bob);
  await own.tell("What is Bob hiding?", cat);
  expect(own.lastSent()).not.toMatch(/spy|Oslo/);
  expect(own.offered()).not.toContain("exec");
});

test("what a subagent learns of a campaign stays out of an unbound session", async () => {
  const script = ({ messages }) => {
    const last = messages.at(-1);
    if (messages[0].content.includes("You are a subagent")) {
      return last.role === "tool" ? PLOT : call("mcp_tabletop_campaign_query", campaign);
    }
    if (last.content.startsWith("Look")) return call("spawn", { task: "Read the campaign" });
    return last.content.includes(PLOT) ? `I hear: ${PLOT}` : "Fine.";
  };
  const own = await table({ script });
  await own.say("Look into it.");
  await own.agent.settled();
  expect(own.heard.at(-1).text).toContain(PLOT);
  await own.say("Anything new?");
  expect(own.lastSent()).not.toContain(PLOT);
});
