import { rmSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { describe, expect, test } from "vitest";
import { guest, rig } from "../../test/rig.js";
import { openJobs } from "../cron/jobs.js";

const ID = "0123456789abcdef0123456789abcdef";

describe("a job", () => {
  const job = (id, originChatId, expr = "0/15 * * * *") => ({
    id,
    enabled: true,
    schedule: { kind: "cron", atMs: null, everyMs: null, expr, tz: null },
    payload: {
      ...{ kind: "agent_turn", message: "News", deliver: false, channel: null, to: null, channelMeta: {} },
      ...{ sessionKey: `chat:${originChatId}`, originChannel: "chat", originChatId, originMetadata: {} },
    },
    state: { nextRunAtMs: 1 },
  });
  const withJobs = (...jobs) =>
    rig({
      script: () => "The news.",
      files: { "cron/jobs.json": JSON.stringify({ version: 1, jobs }), "USER.md": "Lives in Oslo." },
    });

  test.each([
    ["olga", "the owner's id", true],
    ["D042", "a chat in which the owner has spoken", true],
    ["ann", "another's chat", false],
  ])("for %s, %s, goes there, with the owner's memory: %s", async (chat, _, isOwners) => {
    const { agent, say, lastSent } = await withJobs(job("a", chat));
    agent.roles.set("chat", { operators: ["olga"] });
    await say("Hello.", { ...guest("olga", "D042"), shared: false });
    const told = [];
    agent.outlets.set("chat", ({ chatId }) => ({ reply: (text) => told.push([chatId, text]) }));
    agent.keepUp({ takes: () => true });
    await eventually(() => told).toEqual([[chat, "The news."]]);
    expect(lastSent().includes("Oslo")).toBe(isOwners);
  });

  test("that cannot be read is named, and the others are taken over", async () => {
    const { agent, warnings } = await withJobs(job("bad", "ann", "61 * * * *"), job("good", "ann"));
    expect(openJobs(agent.setup.privateDir).read()).toMatchObject([{ id: "good" }]);
    expect(warnings[0]).toContain("Job bad");
  });

  /** As the first release stored it. */
  async function sentToTerminal({ agent }) {
    const jobs = openJobs(agent.setup.privateDir);
    await jobs.update(([job]) => Object.assign(job.origin, { channel: "cli", chatId: "direct" }));
    return jobs;
  }

  test("that the first release sent to the terminal gets its chat back", async () => {
    const own = await withJobs(job("a", "ann"));
    const jobs = await sentToTerminal(own);
    rmSync(join(own.agent.setup.privateDir, "jobs-taken-over"));
    await own.restart();
    expect(jobs.read()).toMatchObject([{ origin: { channel: "chat", chatId: "ann" } }]);
  });

  test("is not redirected by the workspace's file after that", async () => {
    const own = await withJobs(job("a", "ann"));
    const jobs = await sentToTerminal(own);
    await own.restart();
    expect(jobs.read()).toMatchObject([{ origin: { channel: "cli" } }]);
  });

  test("whose channel is not enabled is named", async () => {
    const { warnings } = await withJobs(job("a", "ann"));
    expect(warnings).toEqual(["Job a waits until the channel chat is enabled."]);
  });
});

describe("a session beside the config", () => {
  const lines = [
    { _type: "metadata", key: "cli:direct", metadata: {}, last_archived: 1, last_consolidated: 0 },
    { _type: "provider_state", state: {} },
    { role: "user", content: "Archived already." },
    { role: "user", content: "I keep bees." },
    { role: "assistant", content: "Noted." },
  ];
  async function withSession(workspaceOf) {
    const own = await rig({ script: ["Hi."], files: { ".nanobot/workspace-id": `${ID}\n` } });
    own.write(`../sessions/${ID}/.workspace`, `${workspaceOf(own.scratch)}\n`);
    own.write(`../sessions/${ID}/Y2xpOmRpcmVjdA.jsonl`, lines.map((line) => JSON.stringify(line)).join("\n"));
    await own.restart();
    await own.say("Hello.");
    return own;
  }

  test.each([
    ["this workspace", ({ workspace }) => workspace, true],
    ["where this workspace was before a move", ({ root }) => `${root}/gone`, true],
    ["the workspace that this one is a copy of", ({ home }) => home, false],
  ])("of %s", async (_, workspaceOf, taken) => {
    const { lastSent } = await withSession(workspaceOf);
    expect([lastSent().includes("I keep bees."), lastSent().includes("Archived")]).toEqual([taken, false]);
  });

  test("is closed to tools", async () => {
    const { use } = await withSession(({ workspace }) => workspace);
    expect(await use("list_dir", { path: `~/sessions/${ID}` })).toContain("other conversations");
  });
});

describe("a config", () => {
  const untouched = {
    defaults: {
      ...{ providerRetryMode: "standard", toolHintMaxLength: 40, timezoneMode: "auto", botName: "nanobot" },
      ...{
        botIcon: "🐈",
        unifiedSession: false,
        idleCompactCheckIntervalSeconds: 60,
        contextBlockLimit: null,
      },
    },
    channels: {
      ...{ sendProgress: true, sendToolHints: true, showReasoning: true, extractDocumentText: true },
      ...{ sendMaxRetries: 3, transcriptionProvider: "groq", transcriptionLanguage: null },
      telegram: {
        enabled: true,
        token: "t",
        allowFrom: ["1"],
        mode: "polling",
        reactEmoji: "👀",
        poolTimeout: 5,
      },
      feishu: { enabled: false, appId: "", reactEmoji: "THUMBSUP" },
      mochat: { enabled: false, replyDelayMs: 120_000 },
    },
    transcription: { enabled: true, provider: null, maxDurationSec: 120, maxUploadMb: 25 },
    gateway: { restartMode: "auto", heartbeat: { enabled: true, intervalS: 1800, keepRecentMessages: 8 } },
    tools: {
      web: { fetch: { useJinaReader: true } },
      cliApps: { enable: true, installTimeout: 300, runTimeout: 60, catalogTtlSeconds: 3600 },
      my: { enable: true, allowSet: false },
      imageGeneration: { enabled: false, provider: "openrouter", maxImagesPerTurn: 4 },
      ...{ webuiAllowLocalServiceAccess: true, webuiAllowRemotePackageInstall: false },
    },
  };

  test("as NanoBot wrote it draws no warning", async () => {
    expect((await rig(untouched)).warnings).toEqual([]);
  });

  test("has each key named that someone changed", async () => {
    const { agent } = await rig({
      defaults: { unified_session: true, bot_name: "nanobot" },
      channels: { mochat: { enabled: true } },
      tools: { my: { enable: true, allowSet: true } },
    });
    expect(agent.setup.unsupported).toEqual([
      "agents.defaults.unified_session",
      "channels.mochat",
      "tools.my",
    ]);
  });
});
