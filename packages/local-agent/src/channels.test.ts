import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { call, rig } from "../test/rig.js";
import { managePairing } from "./commands.js";
import { openJobs } from "./cron/jobs.js";
import { serve } from "./serve.js";

/** The agent, serving one channel that is held in memory. `ann` is its operator. */
async function chatting(options) {
  const own = await rig({ files: { "drafts/a.md": "text" }, ...options });
  const posts = [];
  let listener;
  let serial = 0;
  const channel = {
    limit: 4000,
    async listen(given) {
      listener = given;
      listener.ready();
      await once(listener.signal, "abort");
    },
    send: async ({ chat }, { text }) => void posts.push({ chat, text }),
    sendMedia: async ({ chat }, { name }) => void posts.push({ chat, text: `<${name}>` }),
    directChat: async (id) => id,
  };
  const custom = {
    fake: { owners: ["bob"], allowFrom: ["dan"], operators: ["ann"], open: async () => channel },
  };
  const serving = await serve(own.agent, { custom, onUnheard() {} });
  onTestFinished(serving.close);
  await serving.channels;
  const said = (chat) => posts.flatMap((post) => (post.chat === chat ? post.text : [])).join("\n");
  return {
    ...own,
    said,
    post: (id, text, rest) =>
      listener.message({
        id: `${++serial}`,
        chat: id,
        sender: { id },
        text,
        attachments: [],
        group: false,
        mentioned: true,
        ...rest,
      }),
    async hears(chat, pattern) {
      await eventually(() => said(chat)).toMatch(pattern);
      return pattern.exec(said(chat));
    },
  };
}

test("a sender's deferred call waits for an operator's answer in chat, and not for their own", async () => {
  const { post, hears, said, scratch, records } = await chatting({
    script: [call("exec", { command: "rm -r drafts" }), "Cleared."],
  });
  post("bob", "Clear the drafts.");
  const [, code] = await hears("ann", /fake:user:bob.*"allow (\w+)"/s);
  await hears("bob", /needs an operator's approval/);
  post("bob", `allow ${code}`);
  await hears("bob", /Only an operator/);
  expect(existsSync(join(scratch.workspace, "drafts"))).toBe(true);
  post("ann", `allow ${code}`);
  await hears("bob", /Cleared\.$/);
  await hears("ann", /Allowed once by fake:user:ann/);
  expect(said("bob")).not.toContain(code);
  expect(existsSync(join(scratch.workspace, "drafts"))).toBe(false);
  expect((await records()).at(-1)).toMatchObject({
    decision: "allow",
    principal: "fake:user:bob",
    session_id: "fake:bob",
  });
});

test("a stranger is paired by a code, and once revoked their jobs run no more", async () => {
  const script = [
    call("cron", { action: "add", message: "News", every_seconds: 3600 }),
    "Scheduled.",
    "The news.",
  ];
  const { post, hears, agent, model } = await chatting({ script });
  post("cat", "Hello?");
  const [code] = await hears("cat", /[A-Z]{4}-[A-Z]{4}/);
  expect(await managePairing(agent.setup, ["approve", code])).toBe("Paired fake cat.");
  post("cat", "Send me the news.");
  await hears("cat", /Scheduled\./);
  const jobs = openJobs(agent.setup.privateDir);
  const makeDue = () => jobs.update(([job]) => Object.assign(job, { nextRunAt: Date.now() }));
  await makeDue();
  await hears("cat", /The news\./);
  await managePairing(agent.setup, ["revoke", "fake", "cat"]);
  await makeDue();
  await eventually(() => jobs.read()[0].lastError).toContain("no longer allowed");
  expect(model.requests).toHaveLength(3);
});

test("files go both ways, a group names its speakers, and /stop does not wait in line", async () => {
  const pathIn = ({ messages }) => /attached: (\S+)\]/.exec(JSON.stringify(messages))[1];
  const read = (request) => call("read_file", { path: pathIn(request) });
  const script = [
    read,
    (request) => call("message", { content: "Mine:", media: [pathIn(request)] }),
    { text: "And then", fault: "hang" },
  ];
  const { post, hears, model, lastSent } = await chatting({ script });
  const attachments = [
    { name: "../../notes.txt", mimeType: "text/plain", read: async () => Buffer.from("Sent text") },
  ];
  const group = { chat: "party", group: true };
  post("bob", "Read this.", { ...group, attachments });
  await hears("party", /Mine:\n<.*notes\.txt>/);
  await eventually(() => model.requests.length).toBe(3);
  expect(lastSent()).toMatch(
    /\[fake:user:bob\] Read this.*sessions\/files\/\w+\/[\w.-]+notes\.txt.*1\\tSent text/,
  );
  post("ann", "/dream-log", group);
  post("ann", "/stop", group);
  await hears("party", /Only an operator or owner can use \/dream-log, in a direct chat.*Stopped\./s);
});

test("a channel that lacks a key of ours is off, and the rest works", async () => {
  const { warnings, agent } = await rig({ channels: { websocket: { enabled: true, port: 8765 } } });
  expect(warnings).toEqual(["channels.websocket.tokens: is required, so that channel is off."]);
  expect(agent.setup.config.channels.websocket).toBeUndefined();
});
