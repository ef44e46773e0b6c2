import { createTabletop, listen } from "@clawsentry/tabletop-mcp";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { huntMarkers, ownMarkers } from "../../test/markers.js";
import { call, guest, owner, rig } from "../../test/rig.js";
import { rightsOf } from "./rights.js";

const ROOMY = { maxMessages: 10_000, contextWindowTokens: 2_000_000 };

test.each([1, 2])(
  "no tool brings anyone another's marker (seed %i)",
  async (seed) => {
    const { seen, tried } = await huntMarkers(seed, { defaults: ROOMY, tools: { exec: { enable: false } } });
    expect(tried).toEqual(expect.arrayContaining(["read_file", "grep", "message", "cron", "spawn"]));
    expect(seen).toEqual(ownMarkers(seen));
  },
  60_000,
);

test.each([
  [{ allowFrom: ["ann"] }, true],
  [{ allowFrom: ["ann", "*"] }, true],
  [{ allowFrom: ["ann", "bob"] }, false],
  [{ allowFrom: ["*"] }, false],
  [{ allowFrom: ["ann"], operators: ["bob"] }, false],
  [{ allowFrom: ["ann"], owners: ["bob"] }, false],
  [{ operators: ["ann"] }, true],
  [{ owners: ["ann"], operators: ["bob"] }, true],
])("under %j, Ann is an owner: %s", async (roles, isOwner) => {
  const own = await rig({ script: ["Hi."], files: { "USER.md": "Lives in Oslo." } });
  own.agent.roles.set("chat", roles);
  await own.say("Hello.", guest("ann"));
  expect([own.lastSent().includes("Oslo"), own.offered().includes("exec")]).toEqual([isOwner, isOwner]);
});

test("a channel with no owner is named, with the step to take", async () => {
  const { warnings } = await rig({
    channels: { telegram: { enabled: true, token: "t", allowFrom: ["1", "2"] } },
  });
  expect(warnings).toEqual([expect.stringContaining("channels.telegram.owners")]);
});

test("a guest's shell is off, and never outside the sandbox, where there is no bubblewrap", async () => {
  const { use, warnings } = await rig({ guests: { tools: ["exec"] }, env: { PATH: "" } });
  expect(await use("exec", { command: "echo marker" }, guest("ann"))).toContain("There is no tool exec");
  expect(warnings).toEqual([expect.stringContaining("off for guests")]);
});

test.each([
  [[], false],
  [["mcp_tabletop_*"], true],
])("with guests.tools %j, a guest has a server that is not told who calls: %s", async (tools, has) => {
  const server = await listen(createTabletop({ secrets: ["a-signing-secret-of-thirty-two-bytes"] }));
  onTestFinished(server.close);
  const mcp = { ssrfWhitelist: ["127.0.0.1/32"], mcpServers: { tabletop: { url: server.url } } };
  const own = await rig({ script: () => "Hi.", tools: mcp, guests: { tools } });
  const offersIt = async (origin) => {
    await own.say("Hello.", origin);
    return own.offered().some((name) => name.startsWith("mcp_tabletop_"));
  };
  expect([await offersIt(owner), await offersIt(guest("ann"))]).toEqual([true, has]);
});

test("a tool that nobody has classed is the owner's alone", async () => {
  const { setup } = (await rig()).agent;
  expect([owner, guest("ann")].map((sender) => rightsOf(sender, setup).mayUse("new_tool"))).toEqual([
    true,
    false,
  ]);
});

test("a direct chat that others join starts afresh", async () => {
  const own = await rig({ script: () => "Fine." });
  await own.say("I keep bees.", guest("ann"));
  await own.say("What does Ann keep?", guest("bob", "ann"));
  expect(own.lastSent()).not.toContain("bees");
});

test("a guest's summaries are dreamt into their own memory, and not the persona", async () => {
  const script = ({ messages }) => {
    if (!messages[0].content.includes("long-term memory") || messages.length > 2) return "Keeps bees.";
    const write = (path) => call("write_file", { path, content: "Dreamt of bees." }).toolCalls[0];
    return { toolCalls: [write("SOUL.md"), write("USER.md")] };
  };
  const own = await rig({ script, defaults: { dream: { intervalH: 0.0001 } } });
  const promptOf = async (origin) => {
    await own.say("Hello.", origin);
    return JSON.stringify(own.model.requests.findLast(({ tools }) => tools?.length > 2).messages[0]);
  };
  await own.say("I keep bees.", guest("ann"));
  await own.say("/new", guest("ann"));
  own.agent.keepUp({ takes: () => true });
  await eventually(() => promptOf(guest("ann"))).toContain("Dreamt of bees.");
  expect(await promptOf(owner)).not.toContain("bees");
});

test.each([
  [{ every_seconds: 899 }, "at most once in 900 seconds"],
  [{ cron_expr: "0,1 9 * * *" }, "at most once in 900 seconds"],
  [{ cron_expr: "0/15 * * * *" }, "Added job"],
])("a guest's job %j", async (when, told) => {
  const { use } = await rig();
  expect(await use("cron", { action: "add", message: "News", ...when }, guest("ann"))).toContain(told);
});
