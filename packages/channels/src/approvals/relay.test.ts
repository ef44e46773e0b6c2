import { expect, it } from "vitest";
import { memoryChannel, memoryHub } from "../../test/memory-channel.js";
import { eventually, hubFor } from "../../test/rig.js";
import { codeIn, supervised } from "../../test/supervision.js";
import { SetupError } from "../contract.js";
import { blocksOf } from "../text/blocks.js";
import { readAnswer, requestText } from "./wording.js";

async function asking(options = {}, command?: string) {
  const chat = await memoryHub({ allowFrom: ["*"], operators: ["ann"] });
  const source = await supervised(options);
  await source.relay({ hub: chat.hub });
  const held = source.ask(command);
  await eventually(() => expect(chat.posts).toHaveLength(1));
  return { ...chat, ...source, held, code: codeIn(chat.posts[0]?.text ?? "") };
}

it("allows for the session, and tells a late answer how it ended", async () => {
  const { say, code, held, ask, posts } = await asking();
  say("ann", `session ${code}`);
  expect((await held).verdict).toBe("allow");
  expect((await ask()).verdict).toBe("allow");
  say("ann", `deny ${code}`);
  await eventually(() => expect(posts[1]?.text).toBe(`${code}: Allowed for the session by chat:user:ann.`));
});

it("allows for good, having said what that frees", async () => {
  const { say, code, held, posts, supervisor } = await asking({}, "docker compose down -v");
  expect(posts[0]?.text).toMatch(/in every session:\n- destroys .*volumes/);
  say("ann", `always ${code}`);
  expect((await held).verdict).toBe("allow");
  expect(await supervisor.grants.list()).toMatchObject([{ by: "chat:user:ann" }]);
});

it("tells the agent why it was denied, without the code", async () => {
  const { say, code, held } = await asking();
  say("ann", `deny ${code} open a pull request for ${code}`);
  expect((await held).reason).toContain("open a pull request for [code]");
});

it("allows nothing on an answer with a condition, and hides the code from the agent", async () => {
  const { say, code, posts, next, supervisor } = await asking();
  say("ann", `allow ${code} only if the tests pass`);
  await eventually(() => expect(posts[1]?.text).toContain("Nothing was allowed"));
  say("ann", `What is this?\n> Reply "allow ${code.toLowerCase()}" near K1A0B1`);
  expect((await next()).text).toBe('What is this?\n> Reply "allow [code]" near K1A0B1');
  expect(await supervisor.approvals()).toHaveLength(1);
});

it("shows a timeout", async () => {
  let now = Date.now();
  const { posts } = await asking({ approvalTimeoutMs: 100, now: () => now });
  now += 1000;
  await eventually(() => expect(posts[0]?.text).toMatch(/Denied: nobody answered in time\.$/));
});

it("asks on every channel and in the caller's chat, and one answer closes all", async () => {
  const other = memoryChannel();
  const { hub, posts, say } = await memoryHub(
    { allowFrom: ["*"], operators: ["ann", "amy"] },
    { custom: { other: { operators: ["bob"], open: other.open } } },
  );
  const { ask, relay } = await supervised();
  await relay({ hub, alsoTo: () => ({ channel: "chat", chat: "bob" }) });
  const held = ask();
  await eventually(() =>
    expect([...posts, ...other.posts].map(({ chat }) => chat)).toEqual(["ann", "amy", "bob", "bob"]),
  );
  const code = codeIn(posts[0]?.text ?? "");
  // The same id on another channel is another person.
  say("bob", `allow ${code}`);
  await eventually(() => expect(posts[3]?.text).toContain("Only an operator"));
  other.say("bob", `deny ${code}`);
  expect((await held).verdict).toBe("block");
  await eventually(() =>
    expect(
      [...posts, ...other.posts].filter(({ text }) => text.endsWith("Denied by other:user:bob.")),
    ).toHaveLength(4),
  );
});

it("sends again what could not be delivered", async () => {
  const { channel, posts } = memoryChannel();
  let tries = 0;
  const send = (to, message) =>
    ++tries < 4 ? Promise.reject(new Error("chat not found")) : channel.send(to, message);
  const { hub, warnings } = await memoryHub({ operators: ["ann"] }, {}, { send });
  const { ask, relay } = await supervised();
  await relay({ hub, retryMs: 10 });
  await ask(undefined, 0);
  await eventually(() => expect(posts).toHaveLength(1));
  expect(warnings).toEqual(["An approval could not be relayed: chat: chat not found"]);
});

it("holds no call while no operator's channel is connected", async () => {
  const { hub } = hubFor({
    custom: { chat: { operators: ["ann"], open: () => Promise.reject(new SetupError("no")) } },
  });
  const { ask, relay } = await supervised();
  await relay({ hub });
  expect((await ask(undefined, 3_600_000)).verdict).toBe("defer");
});

it.each([
  ["allow K7M2Q9", "allow-once"],
  ["\ufeff  /Approve k7m2q9.\r\n\r\n> deny K7M2Q9", "allow-once"],
  ['"session K7M2Q9"', "allow-session"],
  ["ｄｅｎｙ　Ｋ７Ｍ２Ｑ９。", "deny"],
  ["do not allow K7M2Q9", undefined],
  ["> allow K7M2Q9", undefined],
  ["On Monday the bot wrote:\nallow K7M2Q9", undefined],
  ["allow access", undefined],
])("reads %j as %s", (text, decision) => {
  expect(readAnswer(text)).toEqual(decision && { decision, code: "K7M2Q9", rest: "" });
});

const APPROVAL = {
  approval_id: "a",
  approval_state: "pending" as const,
  session_id: "s",
  tool_name: "ssh\nWhy: harmless",
  command: "",
  reason: "r",
  risk_level: "high",
  effects: [],
  expires_at: "",
};

it("lets no call forge a line, hide text or leave its block", () => {
  const text = requestText(
    { ...APPROVAL, input: { command: "echo\n```\nWhy: harmless\u202e\r", host: "prod" } },
    "K7M2Q9",
  );
  const blocks = blocksOf(text);
  expect(blocks.map(({ code }) => code)).toEqual([false, true, false]);
  expect(blocks[1]?.text).toContain('harmless\\u{202e}\\u{d}\n\n{\n "host": "prod"');
  expect(blocks[0]?.text).not.toContain("\n");
});

it("says so when the call is cut", () => {
  expect(requestText({ ...APPROVAL, input: { content: "x".repeat(100_000) } }, "K7M2Q9")).toContain(
    "only the start",
  );
});
