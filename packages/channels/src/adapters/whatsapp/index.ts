import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { sameAsSender } from "../../common/chat-id.js";
import { guarded, untilEnded } from "../../common/connection.js";
import { bufferOf, isPicture } from "../../common/media.js";
import { loadSdk, SILENT } from "../../common/sdk.js";
import type { ConfigOf } from "../../config.js";
import {
  type Channel,
  type ChannelServices,
  type Outgoing,
  RateLimited,
  SetupError,
} from "../../contract.js";
import { type Dialect, inDialect } from "../../text/styles.js";
import type { Baileys, Socket, Version } from "./baileys.js";
import { incomingOf, jidOf } from "./messages.js";

/** Not a literal, so that neither the compiler nor a bundler looks for it. */
const PACKAGE: string = "baileys";
const LOGGED_OUT = 401;
const VERSION_WAIT_MS = 10_000;
/** WhatsApp ignores an edit after 15 minutes, and says nothing. */
const EDITABLE_MS = 14 * 60_000;

const logger = { ...SILENT, level: "silent", child: (): unknown => logger };

const DIALECT: Dialect = {
  marks: { bold: "*", italic: "_", strike: "~", code: "`" },
  // A marker counts only at the start of a word.
  escape: (prose) => prose.replace(/(?<=^|[\s(])[*_~`]/g, "\u200b$&"),
};

function render(message: Outgoing) {
  const { mention } = message;
  const literal = inDialect(message, DIALECT);
  const mentions = mention ? [jidOf(mention.id)] : [];
  return {
    text: mention ? `@${mention.id.split("@")[0]}\n${literal}` : literal,
    mentions,
    linkPreview: null,
  };
}

export async function whatsapp(
  { phoneNumber, wsUrl }: ConfigOf<"whatsapp">,
  { folder, warn }: ChannelServices,
  load: () => Promise<Baileys> = () => import(PACKAGE),
): Promise<Channel> {
  const baileys = await loadSdk("baileys@7.0.0-rc14", load);
  const loginFolder = join(folder, "login");
  let socket: Socket | undefined;
  let version: Version | undefined;

  async function post(chat: string, content: object) {
    if (!socket) throw new Error("not connected");
    return socket.sendMessage(jidOf(chat), content as never).catch((error: Error) => {
      throw error.message === "rate-overlimit" ? new RateLimited() : error;
    });
  }

  return {
    limit: 4000,
    mediaLimits: { picture: 16, file: 2048 },
    async listen({ signal, ready, message }) {
      await mkdir(loginFolder, { recursive: true, mode: 0o700 });
      const { state, saveCreds } = await baileys.useMultiFileAuthState(loginFolder);
      // WhatsApp refuses the version that is built into Baileys once it is some months old.
      const found = await baileys.fetchLatestWaWebVersion({ signal: AbortSignal.timeout(VERSION_WAIT_MS) });
      if (found.isLatest) version = found.version;
      signal.throwIfAborted();
      const current = baileys.makeWASocket({
        auth: state as never,
        logger: logger as never,
        markOnlineOnConnect: false,
        ...(version && { version }),
        ...(wsUrl && { waWebSocketUrl: wsUrl }),
      });
      socket = current;
      let asked = false;
      let saving: Promise<unknown> | undefined;
      try {
        await untilEnded(signal, (end) => {
          current.ev.on("creds.update", () => {
            saving = saveCreds().catch(end);
          });
          current.ev.on("connection.update", ({ connection, qr, lastDisconnect }) => {
            if (connection === "open") ready();
            if (connection === "close") end(lastDisconnect?.error);
            if (!qr || asked) return;
            asked = true;
            current
              .requestPairingCode(phoneNumber)
              .then(
                (code) =>
                  warn(`to log in, enter ${code} in WhatsApp under Linked devices, "Link with phone number"`),
                end,
              );
          });
          current.ev.on(
            "messages.upsert",
            guarded(end, ({ messages }) => {
              for (const received of messages) {
                const incoming = incomingOf(received, current.user, baileys);
                if (incoming) message(incoming);
              }
            }),
          );
        });
      } catch (error) {
        if ((error as { output?: { statusCode: number } }).output?.statusCode !== LOGGED_OUT) throw error;
        await saving;
        await rm(loginFolder, { recursive: true, force: true });
        throw new SetupError("the login was refused or has ended: start again to link this device");
      } finally {
        await current.end(undefined);
        await saving;
      }
    },
    send: async ({ chat }, message) => `${Date.now()}:${(await post(chat, render(message)))?.key.id}`,
    async edit({ chat }, sent, message) {
      const [at, id] = sent.split(":");
      if (Date.now() - Number(at) > EDITABLE_MS) throw new Error("the message is too old to be edited");
      await post(chat, { ...render(message), edit: { remoteJid: jidOf(chat), fromMe: true, id } });
    },
    async sendMedia({ chat }, media) {
      const bytes = bufferOf(media);
      await post(chat, {
        mimetype: media.mimeType,
        ...(isPicture(media) ? { image: bytes } : { document: bytes, fileName: media.name }),
      });
    },
    typing: async ({ chat }, active) =>
      socket?.sendPresenceUpdate(active ? "composing" : "paused", jidOf(chat)),
    directChat: sameAsSender,
  };
}
