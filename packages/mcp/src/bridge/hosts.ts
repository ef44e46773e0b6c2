import { escapeIdentifier } from "@clawsentry/auth-context";
import { isObject } from "@clawsentry/common";
import type { JsonObject } from "../json.js";
import { type BridgeContext, parseBridgeContext } from "./context.js";

/** The names under which a chat host gives each fact. A dot reaches into an object. */
interface ChatFacts {
  channel: string;
  sender: string;
  chat: string;
  chatType: string;
  thread: string;
  tenant: string;
  session?: string;
}

interface Host {
  /** Without it the host is a coding agent, whose facts are `profile` and `project`. */
  chat?: ChatFacts;
  /** What its MCP settings need beside `command` and `args`. */
  launch: JsonObject;
}

const HOSTS = {
  nanobot: {
    chat: {
      channel: "channel",
      sender: "sender_id",
      chat: "chat_id",
      chatType: "metadata.chat_type",
      thread: "metadata.thread_id",
      tenant: "metadata.tenant_id",
    },
    launch: { toolTimeout: 900, enabledTools: ["*"] },
  },
  openclaw: {
    chat: {
      channel: "messageChannel",
      sender: "requesterSenderId",
      chat: "conversationId",
      chatType: "chatType",
      thread: "threadId",
      tenant: "agentAccountId",
      session: "sessionId",
    },
    launch: { transport: "stdio", timeout: 900, toolFilter: { include: ["*"] } },
  },
  hermes: {
    chat: {
      channel: "platform",
      sender: "user_id",
      chat: "chat_id",
      chatType: "chat_type",
      thread: "thread_id",
      tenant: "scope_id",
      session: "session_id",
    },
    launch: { timeout: 900, tools: { include: ["*"], resources: true, prompts: true } },
  },
  codex: { launch: { startup_timeout_sec: 30, tool_timeout_sec: 900 } },
  "claude-code": { launch: { type: "stdio" } },
} satisfies Record<string, Host>;

export type BridgeHost = keyof typeof HOSTS;
export const BRIDGE_HOSTS = Object.keys(HOSTS) as BridgeHost[];

const CONVERSATION_KINDS = new Map([
  ["dm", "dm"],
  ["direct", "dm"],
  ["private", "dm"],
  ["channel", "channel"],
  ["thread", "thread"],
]);

function hostNamed(name: BridgeHost): Host {
  if (Object.hasOwn(HOSTS, name)) return HOSTS[name];
  throw new Error(`There is no host "${name}". The hosts are: ${BRIDGE_HOSTS.join(", ")}.`);
}

function optionalFact(facts: unknown, path?: string): string {
  const value =
    path?.split(".").reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), facts) ?? "";
  // JSON rounds a larger number, and two senders would then be one.
  if (typeof value !== "string" && !Number.isSafeInteger(value))
    throw new Error(`${path} must be given as text`);
  return escapeIdentifier(String(value).trim(), "@/");
}

function fact(facts: unknown, path: string): string {
  const value = optionalFact(facts, path);
  if (value === "") throw new Error(`${path} is required`);
  return value;
}

function chatContext(host: BridgeHost, names: ChatFacts, facts: unknown) {
  const channel = fact(facts, names.channel).toLowerCase();
  const thread = optionalFact(facts, names.thread);
  const kind = CONVERSATION_KINDS.get(optionalFact(facts, names.chatType).toLowerCase()) ?? "group";
  const conversation = thread
    ? `${channel}:thread:${thread}`
    : `${channel}:${kind}:${fact(facts, names.chat)}`;
  return {
    channel,
    actor_principal: `${channel}:user:${fact(facts, names.sender)}`,
    conversation_principal: conversation,
    session_id: optionalFact(facts, names.session) || `${host}:${conversation}`,
    tenant_id: optionalFact(facts, names.tenant),
  };
}

function projectContext(host: BridgeHost, facts: unknown) {
  const project = fact(facts, "project");
  return {
    channel: "local",
    actor_principal: `${host}:user:${fact(facts, "profile")}`,
    conversation_principal: `${host}:project:${project}`,
    session_id: `${host}:${project}`,
  };
}

/** Builds a context from what the host itself knows of a message, never from the message's text. */
export function contextFor(host: BridgeHost, facts: unknown): BridgeContext {
  const { chat } = hostNamed(host);
  return parseBridgeContext({
    host,
    ...(chat ? chatContext(host, chat, facts) : projectContext(host, facts)),
  });
}

export interface BridgeFiles {
  config: string;
  context: string;
  secretFile: string;
}

/** The entry for the host's own list of MCP servers. */
export function launchEntryFor(
  host: BridgeHost,
  files: BridgeFiles,
  command = "sagasmith-auth-bridge",
): JsonObject {
  const args = ["--config", files.config, "--context", files.context, "--secret-file", files.secretFile];
  return { command, args, ...structuredClone(hostNamed(host).launch) };
}
