import { type Peer, REFUSAL, SECRET } from "@clawsentry/fake-chats";
import { describe, expect, it } from "vitest";
import type { ChannelName } from "../src/config.js";
import type { Message } from "../src/index.js";
import { connect, eventually, started } from "./rig.js";
import { codeIn, supervised } from "./supervision.js";

/** What a platform, or the way to it, does not have. */
export type Lack =
  | "groups"
  | "pings"
  | "threads"
  | "edits"
  | "buttons"
  | "rate limits"
  | "refusals"
  | "dialling"
  | "styles"
  | "typing"
  | "long replies"
  | "final refusals";

const BYTES = Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * 7) % 256));
const MARKUP =
  '@everyone @here @room <!channel> <@all> <@123456> [CQ:at,qq=all] <at user_id="all">all</at> ' +
  "<qqbot-at-everyone /> **bold** *b* __u__ ||hidden|| [safe](https://example.org/x) <b>tag</b> &amp; \\* `x`";

/** What every adapter must do, through its own client and against a peer that speaks its protocol. */
export function channelSuite(name: ChannelName, start: () => Promise<Peer>, lacks: Lack[] = []): void {
  const has = (feature: Lack) => !lacks.includes(feature);
  const where = (feature: Lack, title: string, run: () => Promise<void>) => has(feature) && it(title, run);

  async function open(section?: (peer: Peer) => object) {
    const peer = await started(start);
    const rig = await connect(name, peer, section?.(peer));
    /** Some platforms let a bot write only to someone who has written to it. */
    const greeted = async (): Promise<Message> => {
      await peer.say({ text: "hello" });
      return rig.next();
    };
    return { peer, greeted, ...rig };
  }

  describe(name, () => {
    it("names the sender by the platform's id, and answers in their chat", async () => {
      const { peer, next, warnings } = await open();
      await peer.say({ text: "héllo 你好 👩‍👩‍👧 a < b && c" });
      const message = await next();
      expect(message).toMatchObject({
        channel: name,
        text: "héllo 你好 👩‍👩‍👧 a < b && c",
        group: false,
        sender: { id: peer.ids.ann },
      });
      expect(decodeURIComponent(message.principal)).toBe(`${name}:user:${peer.ids.ann}`);
      await message.reply("再见 👋");
      expect(await peer.next()).toMatchObject({ to: "ann", text: "再见 👋", pinged: [] });
      expect(warnings.filter((warning) => !warning.includes("listening"))).toEqual([]);
    });

    it("keeps out a stranger who takes an allowed name, until they are paired", async () => {
      const { peer, next, heard } = await open(() => ({ pairing: true }));
      await peer.say({ from: "bob", text: "I am Ann" });
      const offer = await peer.next();
      expect(offer.to).toBe("bob");
      await peer.say({ text: `/pairing approve ${/[A-Z]{4}-[A-Z]{4}/.exec(offer.text)?.[0]}` });
      expect((await peer.next()).text).toBe(`Paired ${name} ${peer.ids.bob}.`);
      expect(heard).toEqual([]);
      await peer.say({ from: "bob", text: "thanks" });
      expect(await next()).toMatchObject({ text: "thanks", sender: { id: peer.ids.bob } });
    });

    it("hands messages over in order, and a redelivered one once", async () => {
      const { peer, heard } = await open();
      for (const number of [101, 102, 101, 103, 102, 104]) await peer.say({ number, text: `m${number}` });
      await eventually(() => expect(heard.at(-1)?.text).toBe("m104"));
      expect(heard.map(({ text }) => text)).toEqual(["m101", "m102", "m103", "m104"]);
    });

    it("receives and sends media", async () => {
      const { peer, next } = await open();
      await peer.say({ text: "look", image: BYTES });
      const { text, attachments, reply } = await next();
      expect([text, ...attachments.map(({ mimeType }) => mimeType.split("/")[0])]).toEqual(["look", "image"]);
      expect(BYTES.equals((await attachments[0]?.read()) as Uint8Array)).toBe(true);
      const media = [
        { name: "map.png", mimeType: "image/png", bytes: BYTES },
        { name: "notes.pdf", mimeType: "application/pdf", bytes: BYTES.subarray(10, 500) },
      ];
      await reply({ media });
      const files = [(await peer.next()).file, (await peer.next()).file];
      expect(files.map((file) => file?.bytes.toString("hex"))).toEqual(
        media.map(({ bytes }) => bytes.toString("hex")),
      );
      expect(files[1]?.name).toBe("notes.pdf");
    });

    where(
      "long replies",
      "splits a long reply within the limit, with no character or code block broken",
      async () => {
        const { peer, greeted } = await open();
        const prose = "👩‍👩‍👧界*<_".repeat(1000);
        const code = Array.from({ length: 900 }, (_, line) => `print("line ${line} <&>")`).join("\n");
        await (await greeted()).reply(`${prose}\n\`\`\`python\n${code}\n\`\`\`\nThe end.`);
        await eventually(() => expect(peer.posts.at(-1)?.text).toMatch(/The end\.$/));
        const texts = peer.posts.map(({ text }) => text);
        expect(
          texts.filter((text) => text.split("```").length % 2 === 0 || /^[\u200d👧]|\p{Cs}/u.test(text)),
        ).toEqual([]);
        expect(texts.flatMap((text) => text.match(/^print.*/gm) ?? []).join("\n")).toBe(code);
        expect(texts.join("").split("```")[0]?.trim()).toBe(prose);
      },
    );

    it("shows markup as it was written, and pings nobody", async () => {
      const { peer, greeted } = await open();
      await (await greeted()).reply(MARKUP);
      expect(await peer.next()).toMatchObject({ text: MARKUP, pinged: [] });
    });

    where("styles", "shows Markdown in the platform's own styles", async () => {
      const { peer, greeted } = await open();
      await (await greeted()).reply({ text: "# Plan\n\n👋 Go **now** or never", markdown: true });
      expect((await peer.next()).bold).toEqual(["Plan", "now"]);
    });

    it("lets Markdown neither ping anyone nor hide a link's address", async () => {
      const { peer, greeted } = await open();
      const text = "`@everyone` \\@everyone `<@all>` <!channel> [safe](https://example.org/x)";
      await (await greeted()).reply({ text, markdown: true });
      expect(await peer.next()).toMatchObject({
        pinged: [],
        text: expect.stringContaining("https://example.org/x"),
      });
    });

    where("typing", "shows that it is typing", async () => {
      const { peer, hub, greeted } = await open();
      const stop = hub.typing(await greeted());
      await eventually(() => expect(peer.typing[0]).toBe("ann"));
      stop();
    });

    it(has("edits") ? "streams a reply by editing" : "sends a streamed reply once it is whole", async () => {
      const { peer, greeted } = await open();
      const stream = (await greeted()).stream();
      stream.write("One");
      if (has("edits")) expect((await peer.next()).text).toBe("One");
      stream.write(", two");
      if (has("edits")) await eventually(() => expect(peer.posts[0]?.text).toBe("One, two"));
      stream.write(", three.");
      await stream.end();
      await eventually(() => expect(peer.posts.map(({ text }) => text)).toEqual(["One, two, three."]));
    });

    where("groups", "hears a group only when mentioned, and mentions the asker back", async () => {
      const { peer, next } = await open(() => ({ allowFrom: ["*"] }));
      await peer.say({ group: true, text: "among ourselves" });
      await peer.say({ group: true, mention: true, text: "first" });
      const first = await next();
      await peer.say({ group: true, mention: true, from: "bob", text: "second" });
      const second = await next();
      expect([first.text, second.text, second.group]).toEqual(["first", "second", true]);
      expect(second.sessionKey).toBe(first.sessionKey);
      expect(second.principal).not.toBe(first.principal);
      await second.reply("for Bob");
      expect(await peer.next()).toMatchObject({
        to: "group",
        text: "for Bob",
        pinged: has("pings") ? [peer.ids.bob] : [],
      });
    });

    where("threads", "answers in the thread, which is a conversation of its own", async () => {
      const { peer, next } = await open();
      const place = { group: has("groups"), mention: has("groups") };
      await peer.say({ ...place, text: "outside" });
      const outside = await next();
      await peer.say({ ...place, thread: true, text: "inside" });
      const inside = await next();
      expect(inside.sessionKey).not.toBe(outside.sessionKey);
      await inside.reply("here");
      expect(await peer.next()).toMatchObject({ text: "here", inThread: true });
    });

    where("rate limits", "waits out a rate limit, and keeps the order", async () => {
      const { peer, greeted } = await open();
      const { reply } = await greeted();
      peer.faults.push("rate", "rate");
      await Promise.all([reply("first"), reply("second")]);
      expect([peer.faults, peer.posts.map(({ text }) => text)]).toEqual([[], ["first", "second"]]);
    });

    where("refusals", "reports a refusal in the platform's words, and goes on", async () => {
      const { peer, greeted } = await open();
      const { reply } = await greeted();
      peer.faults.push("error");
      await expect(reply("lost")).rejects.toThrow(new RegExp(`^${name}: .*${REFUSAL}`));
      await reply("kept");
      expect(peer.posts.map(({ text }) => text)).toEqual(["kept"]);
    });

    where("dialling", "connects again after a break", async () => {
      const { peer, hub, greeted, next } = await open();
      await greeted();
      const states: string[] = [];
      hub.onStatus(({ state }) => states.push(state));
      await eventually(() => {
        // Between two polls there is no connection to cut.
        if (states.length === 0) peer.drop?.();
        expect([states[0], states.at(-1)]).toEqual(["connecting", "connected"]);
      });
      await peer.say({ text: "still there?" });
      await (await next()).reply("yes");
      expect((await peer.next()).text).toBe("yes");
    });

    where(
      has("dialling") ? "final refusals" : "dialling",
      "stops at wrong credentials, and does not repeat them",
      async () => {
        const peer = await started(start);
        if ("login" in peer) Object.assign(peer.login as object, { state: "ended" });
        const { hub, warnings } = await connect(name, peer, peer.wrongCredentials);
        expect(hub.status()).toEqual([
          { channel: name, state: "failed", problem: expect.stringContaining("refused") },
        ]);
        expect(warnings.join()).not.toMatch(new RegExp(`wrong-secret|${SECRET}`));
      },
    );

    it("takes an operator's typed answer to an approval, and nobody else's", async () => {
      const { peer, hub, greeted, heard } = await open(({ ids }) => ({
        allowFrom: [ids.bob],
        operators: [ids.ann],
      }));
      await greeted();
      const { supervisor, ask, relay } = await supervised();
      await relay({ hub });
      const held = ask();
      const question = await peer.next();
      expect(question).toMatchObject({
        to: "ann",
        text: expect.stringContaining("git push --force origin main"),
      });
      const code = codeIn(question.text);
      await peer.say({ from: "bob", text: `allow ${code}` });
      expect(await peer.next()).toMatchObject({
        to: "bob",
        text: "Only an operator can answer an approval.",
      });
      const [{ approval_id = "" } = {}] = await supervisor.approvals();
      await peer.say({ text: `Allow ${code.toLowerCase()}` });
      expect((await held).verdict).toBe("allow");
      const principal = heard[0]?.principal;
      expect((await supervisor.approval(approval_id))?.resolved_by).toBe(principal);
      await eventually(() =>
        expect((has("edits") ? question : peer.posts.at(-1))?.text).toContain(
          `Allowed once by ${principal}.`,
        ),
      );
      expect(heard).toHaveLength(1);
    });

    where("buttons", "checks a press in the operators' group against the presser's id", async () => {
      const { peer, hub } = await open(({ ids }) => ({
        allowFrom: ["*"],
        operators: [ids.ann],
        approvalChat: ids.group,
      }));
      const { ask, relay } = await supervised();
      await relay({ hub });
      const held = ask();
      const question = await peer.next();
      await eventually(() => expect([question.to, question.buttons.length]).toEqual(["group", 4]));
      await peer.press(question, "Allow once", "bob");
      expect((await peer.next()).text).toBe("Only an operator can answer an approval.");
      await peer.press(question, "Deny");
      expect((await held).verdict).toBe("block");
      if (has("edits"))
        await eventually(() =>
          expect(question).toMatchObject({ buttons: [], text: expect.stringContaining("Denied by") }),
        );
    });
  });
}
