import { join } from "node:path";
import { scrub } from "@clawsentry/common";
import type { Access, ChannelName } from "../config.js";
import type { Channel, ChannelServices, OpenChannel } from "../contract.js";
import { ADAPTERS } from "./adapters.js";
import { Inbox } from "./inbox.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { openPairing } from "./pairing.js";
import type { ChannelStatus, Hub, HubOptions, Interceptor, Timing } from "./types.js";

const TIMING: Timing = { backoffMs: 1000, editIntervalMs: 1500, connectWaitMs: 60_000 };
const NOBODY: Access = {
  enabled: true,
  allowFrom: [],
  operators: [],
  owners: [],
  groupPolicy: "mention",
  pairing: true,
  streaming: true,
};

interface EnabledChannel {
  name: string;
  access: Access;
  open(services: ChannelServices): Promise<Channel>;
}

function enabledChannels({ config, custom = {} }: HubOptions): EnabledChannel[] {
  const builtIn = Object.entries(config).flatMap(([name, access]): EnabledChannel[] => {
    const load = ADAPTERS[name as ChannelName] as () => Promise<OpenChannel<Access>>;
    return access?.enabled ? [{ name, access, open: async (around) => (await load())(access, around) }] : [];
  });
  const own = Object.entries(custom).map(([name, { open, ...access }]) => {
    if (!/^[\w-]+$/.test(name) || builtIn.some((channel) => channel.name === name)) {
      throw new Error(`${JSON.stringify(name)} cannot name a channel: it must be one word, and not in use`);
    }
    return { name, access: { ...NOBODY, ...access }, open };
  });
  return [...builtIn, ...own];
}

/** SDKs quote addresses and requests in their errors, credentials included. */
function concealer(config: object): (text: string) => string {
  const secrets = Object.entries(config).flatMap(([key, value]) =>
    /token$|secret$|password$/i.test(key) && typeof value === "string" && value ? [value] : [],
  );
  return (text) => scrub(text, secrets);
}

function subscribe<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Starts every enabled channel in the background. One that fails leaves the others running. */
export function startHub(options: HubOptions): Hub {
  const { stateDir, onMessage, onWarning = () => {} } = options;
  const timing = { ...TIMING, ...options.timing };
  const pairing = openPairing(stateDir);
  const interceptors = new Set<Interceptor>();
  const watchers = new Set<(status: ChannelStatus) => void>();

  const running = enabledChannels(options).map(({ name, access, open }) => {
    const conceal = concealer(access);
    const warn = (message: string) => onWarning(`${name}: ${conceal(message)}`);
    const link = new Link({
      name,
      timing,
      conceal,
      open: () => open({ folder: join(stateDir, name), warn }),
      onMessage: (message) => inbox.receive(message),
      onStatus(status) {
        if (status.problem)
          warn(`${status.problem} (${status.state === "failed" ? "stopped" : "reconnecting"})`);
        for (const watcher of watchers) watcher(status);
      },
    });
    const outbox = new Outbox(link, access.streaming ? timing.editIntervalMs : undefined);
    const inbox: Inbox = new Inbox({ name, access, outbox, pairing, interceptors, onMessage, conceal, warn });
    return { name, access, link, outbox, inbox };
  });

  function channelNamed(channel: string) {
    const found = running.find(({ name }) => name === channel);
    if (!found) throw new Error(`The channel ${JSON.stringify(channel)} is not enabled`);
    return found;
  }

  return {
    send: async ({ channel, chat, thread }, content) =>
      channelNamed(channel).outbox.send(
        { chat, thread },
        typeof content === "string" ? { text: content } : content,
      ),
    edit: async ({ channel, chat, thread }, id, text) =>
      channelNamed(channel).outbox.edit({ chat, thread }, id, text),
    stream: ({ channel, chat, thread }) => channelNamed(channel).outbox.stream({ chat, thread }),
    typing: ({ channel, chat, thread }) => channelNamed(channel).outbox.typing({ chat, thread }),
    intercept: (interceptor) => subscribe(interceptors, interceptor),
    admits: async (channel, senderId) =>
      running.find(({ name }) => name === channel)?.inbox.admits(senderId) ?? false,
    async approvalTargets(channel) {
      const { access, link } = channelNamed(channel);
      if (access.approvalChat) return [{ channel, chat: access.approvalChat }];
      const chats = await Promise.allSettled(
        [...new Set(access.operators)].map((id) => link.call((connected) => connected.directChat(id))),
      );
      return chats.flatMap((chat) => {
        if (chat.status === "fulfilled") return [{ channel, chat: chat.value }];
        onWarning(`Cannot reach an operator on ${chat.reason.message}`);
        return [];
      });
    },
    operated: running.filter(({ access }) => access.operators.length > 0).map(({ name }) => name),
    pairing,
    stateDir,
    status: () => running.map(({ link }) => link.status),
    onStatus: (listener) => subscribe(watchers, listener),
    started: () => Promise.all(running.map(({ link }) => link.started())),
    warn: onWarning,
    async close() {
      // What an adapter reads while it stops has left the service, so it is still handed over.
      await Promise.all(running.map(({ inbox, link }) => link.close().then(() => inbox.close())));
    },
  };
}
