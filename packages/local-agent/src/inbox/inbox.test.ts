import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { rig } from "../../test/rig.js";
import { serve } from "../serve.js";
import { PendingFolder } from "./pending.js";

const HANG = { fault: "hang" };
const echo = ({ messages }) => `Re: ${messages.at(-1).content.split("\n")[0]}`;

async function chatting(...first) {
  const own = await rig({ script: echo });
  own.model.push(...first);
  const folder = join(own.agent.setup.privateDir, "inbox");
  const chat = { posts: [], refuses: false, allowFrom: ["ann"], own, pending: () => readdirSync(folder) };
  let [listener, serving] = [];
  const channel = {
    limit: 4000,
    async listen(given) {
      listener = given;
      listener.ready();
      await once(listener.signal, "abort");
    },
    async send(_, { text }) {
      if (chat.refuses) throw new Error("down");
      chat.posts.push(text);
    },
  };
  async function start() {
    const fake = { allowFrom: chat.allowFrom, streaming: false, open: async () => channel };
    serving = await serve(own.agent, { custom: { fake }, onUnheard() {} });
    await serving.channels;
  }
  await start();
  onTestFinished(() => serving.close());
  return Object.assign(chat, {
    post: (text, attachments = []) =>
      listener.message({ id: text, chat: "ann", sender: { id: "ann" }, text, attachments, group: false }),
    asked: (count) => eventually(() => own.model.requests.length).toBe(count),
    replies: () => chat.posts.filter((text) => text.startsWith("Re: ")),
    async restart(meanwhile) {
      await serving.close();
      meanwhile?.(new PendingFolder(folder, () => {}));
      await own.restart();
      await start();
    },
  });
}

test("a message is on disk before the adapter goes on", async () => {
  const { post, pending } = await chatting(HANG);
  post("One.");
  expect(pending()).toHaveLength(1);
});

test("/stop drops the messages that wait, for good", async () => {
  const { post, asked, pending, posts, own } = await chatting(HANG);
  for (const text of ["One.", "Two.", "Three."]) post(text);
  await asked(1);
  post("/stop");
  await eventually(pending).toEqual([]);
  expect([posts.toSorted(), own.model.requests.length]).toEqual([["Stopped.", "Stopping."], 1]);
});

test("what a shutdown cuts short is answered at the next start, in order and once, though it is delivered again", async () => {
  const { post, asked, restart, replies, pending } = await chatting(HANG);
  for (const text of ["One.", "Two.", "Three."]) post(text);
  await asked(1);
  await restart();
  post("Three.");
  await eventually(pending).toEqual([]);
  expect(replies()).toEqual(["Re: One.", "Re: Two.", "Re: Three."]);
});

test("a waiting message keeps its picture across a restart", async () => {
  const { post, asked, restart, own } = await chatting(HANG);
  post("One.");
  post("Look.", [{ name: "a.png", mimeType: "image/png", read: async () => Buffer.from("picture") }]);
  await asked(1);
  await restart();
  await eventually(own.lastSent).toContain(Buffer.from("picture").toString("base64"));
});

test("the model hears of files that were never fetched", async () => {
  const { post, restart, own, asked } = await chatting();
  post("Look.", [{ name: "a.txt", mimeType: "text/plain", read: () => new Promise(() => {}) }]);
  await restart();
  await asked(1);
  expect(own.lastSent()).toContain("Ask for them again");
});

test("a reply that the channel refused is sent again, with no second turn", async () => {
  const chat = await chatting();
  chat.refuses = true;
  chat.post("One.");
  await eventually(() => chat.own.warnings.join()).toContain("waits to be sent again");
  await chat.restart(() => Object.assign(chat, { refuses: false }));
  await eventually(chat.replies).toEqual(["Re: One."]);
  expect(chat.own.model.requests).toHaveLength(1);
});

test("a message that keeps killing the process is given up, and its sender is told", async () => {
  const { post, asked, restart, posts } = await chatting(HANG);
  post("One.");
  await asked(1);
  await restart((folder) => folder.save({ ...folder.list()[0], crashes: 3 }));
  await eventually(() => posts.at(-1)).toMatch(/has given up: One\./);
});

test("a sender who was shut out meanwhile is not answered", async () => {
  const chat = await chatting(HANG);
  chat.post("One.");
  await chat.asked(1);
  await chat.restart(() => Object.assign(chat, { allowFrom: [] }));
  await eventually(chat.pending).toEqual([]);
  expect(chat.replies()).toEqual([]);
});
