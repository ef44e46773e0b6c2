import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fakes from "@clawsentry/fake-chats";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { connect, eventually, scratchFolder, started } from "../../test/rig.js";

const ANYONE = { allowFrom: ["*"] };

it("telegram: ignores anonymous admins and bots, and takes a command addressed to it", async () => {
  const peer = await started(fakes.startTelegram);
  const { next } = await connect("telegram", peer, ANYONE);
  const message = { chat: { id: -5005, type: "supergroup" }, text: "/new@Sentry_Bot" };
  peer.update({
    message: { ...message, message_id: 1, from: { id: 1087968824 }, sender_chat: { id: -5005 } },
  });
  peer.update({ message: { ...message, message_id: 2, from: { id: 7, is_bot: true } } });
  peer.update({ message: { ...message, message_id: 3, from: { id: 1001 } } });
  expect(await next()).toMatchObject({ id: "3", text: "/new" });
});

it.each([
  ["discord", fakes.startDiscord],
  ["qq", fakes.startQq],
] as const)("%s: resumes, and gets what was said during the break", async (name, start) => {
  const peer = await started<fakes.Peer>(start);
  const { next } = await connect(name, peer);
  peer.drop?.();
  await peer.say({ text: "missed" });
  expect((await next()).text).toBe("missed");
});

it("slack: keeps another workspace's ids apart, and its token from a remote file's host", async () => {
  const peer = await started(fakes.startSlack);
  const elsewhere = await fakes.startService({ http: () => ({}) });
  onTestFinished(elsewhere.close);
  const { next } = await connect("slack", peer, ANYONE);
  peer.event({
    user: "U1001",
    user_team: "T2",
    channel: "D1",
    channel_type: "im",
    ts: "1",
    files: [{ url_private: elsewhere.url }],
  });
  const { sender, attachments } = await next();
  expect(sender.id).toBe("T2:U1001");
  await expect(attachments[0]?.read()).rejects.toThrow("not stored at Slack");
});

it("slack: survives an event that it cannot read", async () => {
  const peer = await started(fakes.startSlack);
  const { hub, warnings } = await connect("slack", peer);
  peer.event({ user: "U1001", channel: "D1", ts: "1", files: null });
  await eventually(() => expect([warnings.length, hub.status()[0]?.state]).toEqual([1, "connected"]));
});

it("dingtalk: does not take another organisation's staff id for ours", async () => {
  const peer = await started(fakes.startDingTalk);
  const { next } = await connect("dingtalk", peer, ANYONE);
  peer.robotMessage({
    msgId: "m",
    chatbotCorpId: "corp",
    senderCorpId: "other",
    senderStaffId: "1001",
    senderId: "$:x",
    text: { content: "hi" },
  });
  expect((await next()).sender.id).toBe("outside:$:x");
});

it("dingtalk: writes first to a person or a group, and waits out the limit there too", async () => {
  const peer = await started(fakes.startDingTalk);
  const { hub } = await connect("dingtalk", peer);
  peer.faults.push("rate");
  for (const chat of [peer.ids.ann, peer.ids.group]) await hub.send({ channel: "dingtalk", chat }, "news");
  expect(peer.posts.map(({ to }) => to)).toEqual(["ann", "group"]);
});

it("onebot: reads CQ codes, but not those that a sender typed", async () => {
  const peer = await started(fakes.startOneBot);
  const { next } = await connect("napcat", peer);
  const event = { post_type: "message", message_type: "group", group_id: 5005, self_id: 9000, user_id: 1001 };
  peer.push({ ...event, message_id: 1, message: "&#91;CQ:at,qq=9000&#93; typed" });
  peer.push({ ...event, message_id: 2, message: "[CQ:at,qq=9000] a &amp;&#91;b&#93;" });
  expect(await next()).toMatchObject({ principal: "napcat:user:1001", text: "a &[b]" });
});

it("wechat: logs in by QR code, and after a restart needs no login and repeats nothing", async () => {
  const peer = await started(fakes.startWeChat);
  const stateDir = scratchFolder();
  peer.loginSteps.push("wait", "need_verifycode");
  const onWarning = (warning) =>
    warning.includes("write the number") && writeFileSync(join(stateDir, "wechat/verify-code"), " 42\r\n");
  const first = await connect("wechat", peer, { token: undefined }, { stateDir, onWarning });
  expect(first.warnings[0]).toContain(`${peer.url}/qr`);
  await peer.say({ text: "one" });
  await first.next();
  await first.hub.close();

  const { hub, next, warnings } = await connect("wechat", peer, { token: undefined }, { stateDir });
  await hub.send({ channel: "wechat", chat: peer.ids.ann }, "back");
  await peer.say({ text: "two" });
  expect([(await next()).text, warnings]).toEqual(["two", []]);
});

it("whatsapp: ignores itself and status updates, and follows no address that a sender wrote", async () => {
  const peer = await started(fakes.startWhatsApp);
  const { next } = await connect("whatsapp", peer, ANYONE);
  const message = { conversation: "ignored" };
  peer.upsert({ key: { id: "1", remoteJid: "11@lid", fromMe: true }, message });
  peer.upsert({
    key: { id: "2", remoteJid: "status@broadcast", remoteJidAlt: "11@lid", participant: "11@lid" },
    message,
  });
  peer.upsert({
    key: { id: "3", remoteJid: "11@lid" },
    message: { imageMessage: { directPath: ".example.org/a" } },
  });
  const { sender, attachments } = await next();
  expect(sender.id).toBe("11@lid");
  await expect(attachments[0]?.read()).rejects.toThrow("not stored at WhatsApp");
});

it("whatsapp: shows a code for linking the device", async () => {
  const peer = await started(fakes.startWhatsApp);
  peer.login.state = "new";
  const onWarning = (warning) => {
    if (!warning.includes("enter CODE9000")) return;
    peer.login.state = "linked";
    peer.drop();
  };
  const { hub } = await connect("whatsapp", peer, {}, { onWarning });
  await eventually(() => expect(hub.status()[0]?.state).toBe("connected"));
});

it("matrix: skips history and malformed events, and joins only a known sender's room", async () => {
  const peer = await started(fakes.startMatrix);
  peer.invite("!wanted", "ann");
  peer.invite("!unwanted", "bob");
  await peer.say({ text: "history" });
  const { next, warnings } = await connect("matrix", peer);
  peer.event("ann", "ann", "$a", "m.room.message", { msgtype: "m.text", body: { not: "text" } });
  peer.event("ann", "ann", "$b", "m.room.encrypted", {});
  peer.event("ann", "ann", "$c", "m.room.message", { msgtype: "m.file", body: "f", url: "mxc://../whoami" });
  const { id, attachments } = await next();
  expect([id, peer.joined, warnings]).toEqual(["$c", ["!wanted"], [expect.stringContaining("encrypted")]]);
  await expect(attachments[0]?.read()).rejects.toThrow("not a content URI");
});

it("matrix: joins the room of an owner who is not in allowFrom", async () => {
  const peer = await started(fakes.startMatrix);
  peer.invite("!wanted", "bob");
  await connect("matrix", peer, { owners: [peer.ids.bob] });
  await expect.poll(() => peer.joined).toEqual(["!wanted"]);
});

it("matrix: takes no direct chat for a group because its members could not be counted", async () => {
  const peer = await started(fakes.startMatrix);
  const { next } = await connect("matrix", peer);
  peer.outages.push(true);
  await peer.say({ text: "hello" });
  expect(await next()).toMatchObject({ text: "hello", group: false });
});

it("websocket: wants a token, takes a browser's, and names what is wrong with a frame", async () => {
  const peer = await started(fakes.startWebSocketClients);
  await connect("websocket", peer);
  const [refusal] = await once(new WebSocket(peer.url(), ["bearer", "wrong"]), "error");
  expect(refusal.message).toContain("401");

  const socket = new WebSocket(peer.url(), ["bearer", peer.config.tokens.ann]);
  await once(socket, "open");
  const errorFor = async (frame) => {
    socket.send(frame);
    return JSON.parse(String(await once(socket, "message").then(([data]) => data))).error;
  };
  expect(await errorFor("hello")).toContain("expected JSON");
  expect(await errorFor('{"text":1}')).toMatch(/^text: /);
  expect(await errorFor('{"text":"hi","room":"constructor"}')).toContain("not one of its members");
  for (let frame = 0; frame < 597; frame++) socket.send('{"text":"hi","id":"same"}');
  expect(await errorFor('{"text":"hi"}')).toContain("600 frames");
});
