import { EventEmitter, on } from "node:events";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  type ApprovalSource,
  type Hub,
  type HubOptions,
  type Message,
  type ReplyStream,
  relayApprovals,
  startHub,
  type Target,
} from "@clawsentry/channels";
import { messageOf } from "@clawsentry/common";
import { withFiles } from "./attachments.js";
import { channelsDir, readCommand } from "./commands.js";
import { Inbox } from "./inbox/inbox.js";
import type { LocalAgent } from "./local-agent.js";
import { readBytes } from "./tools/files.js";
import type { Attachment, Origin, Outlet, Oversight } from "./types.js";

/** After this the turn goes on without the call. The approval stays open. */
const APPROVAL_WAIT_MS = 10 * 60_000;

const targetOf = ({ channel, chatId, thread }: Origin): Target => ({ channel, chat: chatId, thread });

function originOf({
  channel,
  chat,
  thread,
  sessionKey,
  principal,
  sender,
  group,
  operator,
}: Message): Origin {
  return {
    channel,
    chatId: chat,
    thread,
    sessionKey,
    principal,
    senderId: sender.id,
    shared: group,
    operator,
  };
}

const mediaOf = (attachments: readonly Attachment[]) =>
  Promise.all(
    attachments.map(async ({ path, mimeType }) => ({
      name: basename(path),
      mimeType,
      bytes: await readBytes(path),
    })),
  );

/** The relay's view of the guard. It looks again whenever a turn starts or stops waiting. */
function approvalsOf(oversight: Oversight, changes: EventEmitter): ApprovalSource {
  return {
    approvals: () => oversight.approvals(),
    approval: (id) => oversight.approval(id),
    resolve: (id, answer) =>
      oversight
        .answer(id, answer)
        .then(
          () => ({ status: "ok" }),
          async (error) => {
            const open = (await oversight.approval(id))?.approval_state === "pending";
            return { status: open ? "invalid" : "closed", error: messageOf(error) };
          },
        )
        .finally(() => changes.emit("change")),
    attachOperator: () => () => {},
    subscribe: ({ signal }) => on(changes, "change", { signal }),
  };
}

/** Connects the config's chat channels to the agent. */
export async function connectChannels(agent: LocalAgent, custom?: HubOptions["custom"]) {
  const { setup, onWarning } = agent;
  const changes = new EventEmitter();
  /** Where each approval's call came from, if an operator is speaking there. */
  const asked = new Map<string, Target>();

  function outletFor(origin: Origin, message?: Message): Outlet {
    const target = targetOf(origin);
    let stream: ReplyStream | undefined;
    const open = () => (stream ??= message?.stream() ?? hub.stream(target));
    const end = async (text?: string) => {
      const ending = stream ?? (text ? open() : undefined);
      stream = undefined;
      await ending?.end({ text });
    };
    const send: Outlet["send"] = async (text, attachments = [], form) => {
      const captions = attachments.map(({ caption }) => caption);
      const content = {
        ...form,
        text: [text, ...captions].filter(Boolean).join("\n"),
        media: await mediaOf(attachments),
      };
      await hub.send(target, content);
    };
    let stopTyping: (() => void) | undefined;
    const typing = (active: boolean) => {
      stopTyping?.();
      stopTyping = active ? hub.typing(target) : undefined;
    };
    const ask: Outlet["ask"] = async ({ approval_id: id }, signal) => {
      typing(false);
      await end();
      if (origin.operator) asked.set(id, target);
      else await send("That needs an operator's approval, which has been asked for.");
      changes.emit("change");
      await delay(APPROVAL_WAIT_MS, undefined, { signal }).catch(() => {});
      asked.delete(id);
      changes.emit("change");
      return undefined;
    };
    return {
      stream(delta) {
        // The gap between two replies of one turn must not open a message.
        const text = stream ? delta : delta.trimStart();
        open().write(text);
      },
      reply: (text) => end(text || undefined),
      fail: (problem) => end().then(() => send(problem)),
      send,
      typing,
      ask: hub.operated.length > 0 ? ask : undefined,
    };
  }

  async function onMessage(message: Message): Promise<void> {
    const { id, attachments } = message;
    const origin = originOf(message);
    const isCommand = readCommand(message.text) !== undefined;
    if (!isCommand && inbox.isFull(origin.sessionKey)) {
      return message.reply("Too many messages are waiting, so this one was not taken. /stop clears them.");
    }
    const text = message.group && !isCommand ? `[${message.principal}] ${message.text}` : message.text;
    const fetch = () => withFiles(setup.workspace, origin.sessionKey, text, attachments);
    const outlet = outletFor(origin, message);
    inbox.accept({
      id,
      origin,
      text,
      outlet,
      fetch: attachments.length > 0 && !isCommand ? fetch : undefined,
    });
  }

  const admits = async ({ channel, senderId }: Origin) =>
    senderId === undefined || channel === "api" || hub.admits(channel, senderId);
  const isConnected = (name: string) =>
    hub.status().some(({ channel, state }) => channel === name && state === "connected");
  const inbox = new Inbox(agent, { outletFor, admits, isConnected });

  for (const [channel, roles] of Object.entries(custom ?? {})) agent.roles.set(channel, roles);
  const hub: Hub = startHub({
    config: setup.config.channels,
    custom,
    stateDir: channelsDir(setup),
    onMessage,
    onWarning,
  });
  for (const { channel } of hub.status()) agent.outlets.set(channel, outletFor);
  inbox.resume();
  const supervisor = approvalsOf(agent.oversight, changes);
  const relay = await relayApprovals({
    hub,
    supervisor,
    alsoTo: ({ approval_id }) => asked.get(approval_id),
  });
  return { hub, admits, close: () => relay.close().finally(() => hub.close()) };
}
