import * as fakes from "@clawsentry/fake-chats";
import { expect, it } from "vitest";
import { connect, eventually, scratchFolder, started } from "../../test/rig.js";

const picture = (bytes) => ({ media: [{ name: "map.png", mimeType: "image/png", bytes }] });
const textsAt = (peer) => peer.posts.map(({ text }) => text);

async function greeted(name, start, options = {}) {
  const peer = await started(start);
  const rig = await connect(name, peer, {}, options);
  await peer.say({ number: 900, text: "hello" });
  return { peer, ...rig, reply: (await rig.next()).reply };
}

it.each([
  ["telegram", fakes.startTelegram],
  ["feishu", fakes.startFeishu],
  ["wecom", fakes.startWeCom],
])("%s: sends a picture of over 10 MiB as a file", async (name, start) => {
  const { peer, reply } = await greeted(name, start);
  await reply(picture(Buffer.alloc(100)));
  await reply(picture(Buffer.alloc(10 * 2 ** 20 + 1)));
  expect(peer.posts.map((post) => post.picture)).toEqual([true, false]);
});

it("names the limit of a file that is too large, and uploads nothing", async () => {
  const { reply } = await greeted("wecom", fakes.startWeCom);
  await expect(reply(picture(Buffer.alloc(21 * 2 ** 20)))).rejects.toThrow(
    "map.png is over the platform's 20 MiB",
  );
});

it("telegram: sends a picture that is too tall as a file", async () => {
  const { peer, reply } = await greeted("telegram", fakes.startTelegram);
  await reply(picture(Buffer.from("89504e470d0a1a0a0000000d494844520000040000004000", "hex")));
  expect(peer.posts).toMatchObject([{ picture: false }]);
});

it("qq: replies to a message four times, and then writes on its own", async () => {
  const { peer, reply } = await greeted("qq", fakes.startQq);
  for (const text of "abcde") await reply(text);
  expect(peer.replies.map(({ msg_seq }) => msg_seq)).toEqual([1, 2, 3, 4, undefined]);
});

it.each([40034128, 40034005])("qq: sends again without msg_id after %i", async (code) => {
  const { peer, reply } = await greeted("qq", fakes.startQq);
  peer.expired.set("m900", code);
  await reply("late");
  expect(textsAt(peer)).toEqual(["late"]);
});

it("qq: sends plain text for a bot that is not allowed Markdown", async () => {
  const { peer, reply } = await greeted("qq", fakes.startQq);
  peer.allowed.markdown = false;
  await reply({ text: "Go **now**.", markdown: true });
  expect(textsAt(peer)).toEqual(["Go now."]);
});

it("dingtalk: writes first in Markdown", async () => {
  const peer = await started(fakes.startDingTalk);
  const { hub } = await connect("dingtalk", peer);
  await hub.send({ channel: "dingtalk", chat: peer.ids.ann }, { text: "Go **now**.", markdown: true });
  expect(peer.posts).toMatchObject([{ bold: ["now"] }]);
});

it("qq: renews a token that is called stale with HTTP 500", async () => {
  const { peer, reply } = await greeted("qq", fakes.startQq);
  peer.token.stale = true;
  await reply("fresh");
  expect(textsAt(peer)).toEqual(["fresh"]);
});

it("wechat: keeps replies across a restart, and sends them in order when the person writes", async () => {
  const stateDir = scratchFolder();
  const { peer, hub, reply } = await greeted("wechat", fakes.startWeChat, { stateDir });
  peer.allowance.set(peer.ids.ann, 1);
  for (const text of "abc") await reply(text);
  expect(textsAt(peer)).toEqual(["a"]);
  await hub.close();
  const { next } = await connect("wechat", peer, {}, { stateDir });
  await peer.say({ text: "more" });
  await (await next()).reply("d");
  expect(textsAt(peer)).toEqual(["a", "b", "c", "d"]);
});

it("wechat: keeps a login that is called stale", async () => {
  const peer = await started(fakes.startWeChat);
  const stateDir = scratchFolder();
  peer.account.stale = true;
  const first = await connect("wechat", peer, { token: undefined }, { stateDir });
  await eventually(() => expect(first.hub.status()[0].problem).toContain("tried again in an hour"));
  await first.hub.close();
  peer.account.stale = false;
  const { next, warnings } = await connect("wechat", peer, { token: undefined }, { stateDir });
  await peer.say({ text: "back" });
  expect([(await next()).text, warnings]).toEqual(["back", []]);
});

it("whatsapp: keeps the last version that it learnt while none can be looked up", async () => {
  const { peer, hub } = await greeted("whatsapp", fakes.startWhatsApp);
  const states = [];
  hub.onStatus(({ state }) => states.push(state));
  peer.web.reachable = false;
  peer.drop();
  await eventually(() => expect(states).toEqual(["connecting", "connected"]));
});

it("matrix: tells an encrypted room once, even after a restart", async () => {
  const stateDir = scratchFolder();
  const peer = await started(fakes.startMatrix);
  for (const run of [1, 2]) {
    const { hub, next } = await connect("matrix", peer, {}, { stateDir });
    await peer.say({ text: "first" });
    await next();
    for (const id of "ab") peer.event("bob", "bob", `$${id}${run}`, "m.room.encrypted", {});
    await eventually(() => expect(peer.posts).toHaveLength(1));
    await peer.say({ text: "last" });
    await next();
    await hub.close();
  }
  expect(peer.posts).toMatchObject([{ to: "bob", text: expect.stringContaining("encrypted") }]);
});
