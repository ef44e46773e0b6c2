import * as fakes from "@clawsentry/fake-chats";
import { expect, test } from "vitest";
import { connect, eventually, started } from "../../test/rig.js";

test.each([
  ["slack", fakes.startSlack, {}],
  ["slack", fakes.startSlack, { group: true, mention: true, thread: true }],
  ["feishu", fakes.startFeishu, {}],
  ["dingtalk", fakes.startDingTalk, { group: true, mention: true }],
])("%s takes its mark off when the reply is made (%#)", async (name, start, where) => {
  const peer = await started(start);
  const { hub, next } = await connect(name, peer);
  await peer.say({ text: "hello", ...where });
  const stop = hub.typing(await next());
  await eventually(() => expect(peer.marked.size).toBe(1));
  stop();
  await eventually(() => expect(peer.marked.size).toBe(0));
});

test("a reaction goes on the message that is answered, and not on a stranger's later one", async () => {
  const peer = await started(fakes.startFeishu);
  const { hub, next, warnings } = await connect("feishu", peer);
  await peer.say({ text: "hello", group: true, mention: true });
  const message = await next();
  await peer.say({ from: "bob", text: "me too", group: true, mention: true });
  await eventually(() => expect(warnings.join()).toContain("ignored sender"));
  const stop = hub.typing(message);
  await eventually(() => expect([...peer.marked]).toEqual([message.id]));
  stop();
});

test("on QQ, every reply arrives although typing has used one of the free four", async () => {
  const peer = await started(fakes.startQq);
  const { hub, next } = await connect("qq", peer);
  await peer.say({ text: "hello" });
  const message = await next();
  const stops = [hub.typing(message), hub.typing(message)];
  await eventually(() => expect(peer.typing).not.toEqual([]));
  for (const text of "abcd") await message.reply(text);
  for (const stop of stops) stop();
  expect([peer.typing, peer.posts.map(({ text }) => text)]).toEqual([["ann"], [..."abcd"]]);
});
