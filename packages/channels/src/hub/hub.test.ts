import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { memoryChannel, memoryHub } from "../../test/memory-channel.js";
import { eventually, hubFor, scratchFolder } from "../../test/rig.js";
import { loadSdk } from "../common/sdk.js";
import { openPairing, RateLimited } from "../index.js";

const ANN = { channel: "chat", chat: "ann" };
const codeIn = (text = "") => /[A-Z]{4}-[A-Z]{4}/.exec(text)?.[0] ?? "";

describe("access", () => {
  it("is denied by default, with one code for a direct sender and silence in a group", async () => {
    const { say, posts, heard, warnings } = await memoryHub({});
    say("eve", "hi", { chat: "room", group: true, mentioned: true });
    say("eve", "hi");
    say("eve", "hi again");
    await eventually(() => expect(posts).toHaveLength(1));
    say("dan", "hi");
    await eventually(() => expect(posts.map(({ chat }) => chat)).toEqual(["eve", "dan"]));
    expect(heard).toEqual([]);
    expect(warnings.filter((warning) => warning.includes('sender "eve"'))).toHaveLength(1);
  });

  it("is granted and revoked from another process, and a paired sender cannot pair others", async () => {
    const { say, posts, next, hub } = await memoryHub({});
    const elsewhere = openPairing(hub.stateDir);
    say("eve", "hi");
    await eventually(() => expect(posts).toHaveLength(1));
    const typed = codeIn(posts[0]?.text).toLowerCase().split("-");
    expect(await elsewhere.command(["Approve", ...typed])).toBe("Paired chat eve.");
    say("eve", "/pairing");
    say("eve", "in");
    expect((await next()).text).toBe("in");
    await eventually(() => expect(posts[1]?.text).toContain("Only an owner"));
    expect(await elsewhere.command([])).toBe("Paired: chat eve");
    expect(await elsewhere.command(["revoke", "chat", "eve"])).toBe("Revoked chat eve.");
    expect([await hub.admits("chat", "eve"), await hub.admits("absent", "eve")]).toEqual([false, false]);
    say("eve", "out");
    await eventually(() => expect(posts[2]?.text).toContain("pairing code"));
  });

  it("lets a code lapse after ten minutes", async () => {
    const pairing = openPairing(scratchFolder());
    const code = await pairing.request({ channel: "chat", sender: "eve" });
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 600_001 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await pairing.command(["approve", code ?? ""])).toContain("No request has that code");
  });

  it("stays shut when the pairing file is damaged, and leaves the file alone", async () => {
    const stateDir = scratchFolder();
    writeFileSync(join(stateDir, "pairing.json"), "{");
    const { say, heard, warnings } = await memoryHub({}, { stateDir });
    say("eve", "hi");
    await eventually(() => expect(warnings.join()).toContain("pairing.json: it is damaged"));
    expect([heard, readFileSync(join(stateDir, "pairing.json"), "utf8")]).toEqual([[], "{"]);
  });

  it("never gives two senders one principal, or two conversations one session", async () => {
    const { say, heard } = await memoryHub({ allowFrom: ["*"] });
    const id = fc.string({ unit: fc.constantFrom(..."a_:/% é"), minLength: 1, maxLength: 3 });
    const pairs = fc.sample(fc.tuple(id, fc.option(id, { nil: undefined })), { numRuns: 500, seed: 9 });
    for (const [from, thread] of pairs) say(from, "hi", { thread });
    await eventually(() => expect(heard).toHaveLength(500));
    const distinct = (values) => new Set(values).size;
    expect(distinct(heard.map(({ principal }) => principal))).toBe(distinct(pairs.map(([from]) => from)));
    expect(distinct(heard.map(({ sessionKey }) => sessionKey))).toBe(
      distinct(pairs.map((pair) => JSON.stringify(pair))),
    );
  });
});

it("hands a message over before the adapter goes on, though the last one is not answered", async () => {
  const { say, heard } = await memoryHub({ allowFrom: ["*"] }, { onMessage: () => new Promise(() => {}) });
  say("ann", "slow");
  say("ann", "after");
  expect(heard.map(({ text }) => text)).toEqual(["slow", "after"]);
});

it("warns of a message that was not handled", async () => {
  const onMessage = () => Promise.reject(new Error("no model"));
  const { say, warnings } = await memoryHub({ allowFrom: ["*"] }, { onMessage });
  say("ann", "hi");
  await eventually(() => expect(warnings).toEqual(["chat: a message was not handled: no model"]));
});

describe("failures", () => {
  it("names the install command of a missing SDK, and leaves the other channels running", async () => {
    const absent = "absent-sdk";
    const require = createRequire(import.meta.url);
    const open = () => loadSdk("absent-sdk@1", async () => require(absent));
    const { hub, posts } = await memoryHub({}, { custom: { broken: { open } } });
    expect(hub.status()[1]).toMatchObject({
      state: "failed",
      problem: expect.stringContaining("npm install absent-sdk@1"),
    });
    await expect(hub.send({ channel: "broken", chat: "ann" }, "hi")).rejects.toThrow("npm install");
    await hub.send(ANN, "hi");
    expect(posts).toHaveLength(1);
  });

  it("keeps trying with one warning, hides the token, and delivers what waited", async () => {
    const { channel, posts } = memoryChannel();
    let tries = 0;
    const listen = (listener) =>
      ++tries < 5 ? Promise.reject(new Error("GET /bots3cret failed")) : channel.listen(listener);
    const chat = { token: "s3cret", open: async () => ({ ...channel, listen }) };
    const { hub, warnings } = hubFor({ custom: { chat } });
    await hub.send(ANN, "hi");
    expect([tries, posts.length, warnings]).toEqual([
      5,
      1,
      ["chat: GET /bot[REDACTED] failed (reconnecting)"],
    ]);
  });

  it.each([
    [1, 8],
    [3_600_000, 1],
  ])("gives up on a rate limit of %i ms after %i tries", async (retryAfterMs, tries) => {
    const send = vi.fn().mockRejectedValue(new RateLimited(retryAfterMs));
    const { hub } = await memoryHub({}, {}, { send });
    await expect(hub.send(ANN, "hi")).rejects.toThrow("rate limit");
    expect(send).toHaveBeenCalledTimes(tries);
  });
});

describe("a streamed reply", () => {
  it("grows into more messages, and withdraws those that the final text does not need", async () => {
    const { hub, posts } = await memoryHub({}, {}, { limit: 100 });
    const stream = hub.stream(ANN);
    stream.write("word ".repeat(30));
    await eventually(() => expect(posts).toHaveLength(2));
    await stream.end({ text: "Short." });
    expect(posts.map(({ text }) => text)).toEqual(["Short.", "…"]);
  });

  it("saves its last allowed edit for the final text", async () => {
    const { hub, posts } = await memoryHub({}, {}, { maxEdits: 1, limit: 100 });
    const stream = hub.stream(ANN);
    stream.write("a");
    await eventually(() => expect(posts).toHaveLength(1));
    stream.write("b".repeat(100));
    await eventually(() => expect(posts).toHaveLength(2));
    await stream.end({ text: "done" });
    expect(posts[0]).toMatchObject({ text: "done", edits: 1 });
  });

  it("still arrives when its draft cannot be edited", async () => {
    const { hub, posts } = await memoryHub({}, {}, { edit: () => Promise.reject(new Error("deleted")) });
    const stream = hub.stream(ANN);
    stream.write("a");
    await eventually(() => expect(posts).toHaveLength(1));
    await stream.end({ text: "all of it" });
    expect(posts.at(-1)?.text).toBe("all of it");
  });

  it("is one message where streaming is off", async () => {
    const { hub, posts } = await memoryHub({ streaming: false });
    const stream = hub.stream(ANN);
    for (const delta of "abc") stream.write(delta);
    await stream.end();
    expect(posts).toMatchObject([{ text: "abc", edits: 0 }]);
  });
});
