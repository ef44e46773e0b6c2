import { startEmail } from "@clawsentry/fake-chats/email";
import { expect, it } from "vitest";
import { connect, scratchFolder, started } from "../../../test/rig.js";
import { channelSuite } from "../../../test/suite.js";

channelSuite("email", startEmail, ["groups", "edits", "buttons", "typing"]);

const GENUINE = "Authentication-Results: mx.example.net; dmarc=pass header.from=example.org";
const mail = (text: string, ...headers: string[]) =>
  [...headers, "From: ann@example.org", "", text, ""].join("\r\n");

it("hears only authenticated mail from a person, and answers no other", async () => {
  const peer = await started(startEmail);
  const { next, warnings } = await connect("email", peer);
  await peer.raw(mail("no results"));
  await peer.raw(mail("forged below", "Authentication-Results: mx.example.net; dkim=none", GENUINE));
  await peer.raw(mail("out of office", GENUINE, "Auto-Submitted: auto-replied"));
  await peer.raw(mail("genuine", GENUINE, "Subject: Plans"));
  expect((await next()).text).toBe("genuine\n\nSubject: Plans");
  expect(warnings.filter((warning) => warning.includes("did not authenticate"))).toHaveLength(2);
  expect(peer.posts).toEqual([]);
});

it("names an authenticated stranger, and does not answer them", async () => {
  const peer = await started(startEmail);
  const { next, warnings } = await connect("email", peer, { pairing: undefined });
  await peer.say({ from: "bob", text: "let me in" });
  await peer.say({ text: "hello" });
  expect((await next()).text).toBe("hello");
  expect([warnings, peer.posts]).toEqual([[expect.stringContaining('ignored sender "bob@example.org"')], []]);
});

it("hears an owner who is not in allowFrom", async () => {
  const peer = await started(startEmail);
  const { next } = await connect("email", peer, { pairing: undefined, owners: [peer.ids.bob] });
  await peer.say({ from: "bob", text: "hello" });
  expect((await next()).text).toBe("hello");
});

it("leaves old mail alone, and after a restart takes what came meanwhile", async () => {
  const peer = await started(startEmail);
  const stateDir = scratchFolder();
  await peer.raw(mail("old", GENUINE));
  const first = await connect("email", peer, {}, { stateDir });
  await peer.raw(mail("new", GENUINE));
  expect((await first.next()).text).toBe("new");
  await first.hub.close();
  await peer.raw(mail("meanwhile", GENUINE));
  expect((await (await connect("email", peer, {}, { stateDir })).next()).text).toBe("meanwhile");
});
