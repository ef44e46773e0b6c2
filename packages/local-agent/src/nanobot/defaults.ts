import { isDeepStrictEqual } from "node:util";
import { spelling } from "@clawsentry/common/config";

/** What NanoBot writes for the keys that have no effect here. A list holds the defaults of several releases. */
const DEFAULTS = {
  agents: {
    defaults: {
      providerRetryMode: "standard",
      toolHintMaxLength: 40,
      timezoneMode: ["auto", "manual"],
      botName: "nanobot",
      botIcon: "🐈",
      idleCompactCheckIntervalSeconds: 60,
      failOnToolError: true,
      dream: { maxBatchSize: 20, maxIterations: [10, 15], annotateLineAges: true },
    },
  },
  channels: {
    sendProgress: true,
    sendToolHints: true,
    showReasoning: true,
    extractDocumentText: true,
    sendMaxRetries: 3,
    transcriptionProvider: "groq",
    telegram: {
      instanceId: "default",
      name: "nanobot",
      mode: "polling",
      reactEmoji: "👀",
      connectionPoolSize: 32,
      poolTimeout: 5,
      streamEditInterval: 0.6,
      webhookListenHost: "127.0.0.1",
      webhookListenPort: 8081,
      webhookPath: "/telegram",
      webhookMaxConnections: 4,
    },
    discord: { intents: 37_377, readReceiptEmoji: "👀", workingEmoji: "🔧", workingEmojiDelay: 2 },
    slack: {
      mode: "socket",
      webhookPath: "/slack/events",
      userTokenReadOnly: true,
      replyInThread: true,
      reactEmoji: "eyes",
      doneEmoji: "white_check_mark",
      includeThreadContext: true,
      threadContextLimit: 20,
      dm: { enabled: true, policy: "open" },
    },
  },
  transcription: { enabled: true, maxDurationSec: 120, maxUploadMb: 25 },
  gateway: { restartMode: "auto", heartbeat: { enabled: true, intervalS: 1800, keepRecentMessages: 8 } },
  tools: {
    web: { search: { retries: 2, retryBackoff: 1 }, fetch: { useJinaReader: true } },
    cliApps: { enable: true, installTimeout: 300, runTimeout: 60, catalogTtlSeconds: 3600 },
    my: { enable: true },
    maxSessionMessagesPerMinute: 6,
    webuiAllowLocalServiceAccess: true,
  },
};

function member(object: unknown, key: string): unknown {
  return Object.entries(Object(object)).find(([name]) => spelling(name) === spelling(key))?.[1];
}

function isUntouched(value: unknown, usual: unknown): boolean {
  if (Array.isArray(usual)) return usual.some((each) => isDeepStrictEqual(each, value));
  if (value === null || value === "") return true;
  // To leave off what this agent lacks asks for nothing.
  if (typeof value !== "object") return value === usual || (value === false && usual === undefined);
  if (member(value, "enabled") === false && member(usual, "enabled") === undefined) return true;
  return Object.entries(value).every(([key, inner]) => isUntouched(inner, member(usual, key)));
}

/** Whether the key at `path` is as NanoBot first wrote it, or belongs to a channel that is not enabled. */
export function isNanobotDefault(json: unknown, path: string): boolean {
  const keys = path.split(".");
  const channel = keys[0] === "channels" && keys.length > 2 && keys.slice(0, 2).reduce(member, json);
  if (channel && !member(channel, "enabled")) return true;
  const value = keys.reduce(member, json);
  return value !== undefined && isUntouched(value, keys.reduce(member, DEFAULTS));
}
