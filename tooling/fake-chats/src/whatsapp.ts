import { EventEmitter } from "node:events";
import { Readable } from "node:stream";
import { type Json, REFUSAL, Room, type Shown, seen } from "./peer.js";

const PHONE = "@s.whatsapp.net";

function shown({ text, mentions = [], image, document = image, fileName }: Json): Shown {
  if (document) return { file: { name: fileName, bytes: document } };
  const body = (mentions.length > 0 ? text.replace(/^@\d+\n/, "") : text).replace(
    /(?<=^|\s)\*(\S+)\*/g,
    "$1",
  );
  return {
    bold: [...text.matchAll(/(?<=^|\s)\*(\S+)\*/g)].map(([, words]) => words),
    text: seen(body).replace(/```\w+/g, "```"),
    pinged: mentions.map((jid: string) => jid.replace(PHONE, "")),
  };
}

/** A stand-in for the Baileys module: WhatsApp's handshake cannot be faked, as it checks WhatsApp's own key. */
export async function startWhatsApp() {
  const room = new Room({ ann: "15550001001", bob: "15550001002", group: "5005@g.us" });
  const files = new Map<string, Buffer>();
  const login = { state: "linked" as "linked" | "new" | "ended" };
  /** The only version of its web client that WhatsApp takes, and whether that can be looked up. */
  const web = { revision: 2, reachable: true };
  let ev = new EventEmitter();
  const closeWith = (statusCode: number) =>
    ev.emit("connection.update", {
      connection: "close",
      lastDisconnect: { error: Object.assign(new Error("closed"), { output: { statusCode } }) },
    });

  const baileys = {
    useMultiFileAuthState: async () => ({ state: {}, saveCreds: async () => {} }),
    normalizeMessageContent: (content: Json) => content?.ephemeralMessage?.message ?? content,
    downloadContentFromMessage: async ({ directPath }: Json) => Readable.from([files.get(directPath)]),
    fetchLatestWaWebVersion: async () =>
      web.reachable
        ? { version: [2, 3000, web.revision], isLatest: true }
        : { version: [2, 3000, 1], isLatest: false },
    makeWASocket({ version = [2, 3000, 1] }: Json) {
      ev = new EventEmitter();
      const outdated = version[2] !== web.revision;
      setImmediate(() =>
        outdated || login.state === "ended"
          ? closeWith(outdated ? 405 : 401)
          : ev.emit("connection.update", login.state === "new" ? { qr: "qr" } : { connection: "open" }),
      );
      return {
        ev,
        user: { id: `15550009000:3${PHONE}`, lid: "9000:3@lid" },
        requestPairingCode: async (phoneNumber: string) => `CODE${phoneNumber.slice(-4)}`,
        end() {},
        async sendPresenceUpdate(presence: string, jid: string) {
          if (presence === "composing") room.typing.push(room.placeOf(jid.replace(PHONE, "")));
        },
        async sendMessage(jid: string, content: Json) {
          const fault = room.faults.shift();
          if (fault) throw new Error(fault === "rate" ? "rate-overlimit" : REFUSAL);
          const id = content.edit
            ? room.edit(content.edit.id, shown(content)).id
            : room.post(jid.replace(PHONE, ""), shown(content));
          return { key: { id } };
        },
      };
    },
  };

  const upsert = (message: object) => ev.emit("messages.upsert", { type: "notify", messages: [message] });
  return room.peer({
    baileys,
    login,
    web,
    upsert,
    config: { enabled: true, phoneNumber: "+1 555 000 9000" },
    drop: () => void closeWith(408),
    close: async () => {},
    deliver({ number, from, text, group, mention, image }) {
      const [lid, phone] = [`${from === "ann" ? 11 : 22}@lid`, `${room.ids[from]}:7${PHONE}`];
      const contextInfo = { mentionedJid: mention ? ["9000@lid"] : [] };
      if (image) files.set(`/v/${number}`, image);
      upsert({
        key: {
          id: `M${number}`,
          ...(group
            ? { remoteJid: room.ids.group, participant: lid, participantAlt: phone }
            : { remoteJid: lid, remoteJidAlt: phone }),
        },
        pushName: room.ids.ann,
        message: image
          ? { imageMessage: { caption: text, mimetype: "image/png", directPath: `/v/${number}` } }
          : { extendedTextMessage: { text: mention ? `@9000 ${text}` : text, contextInfo } },
      });
    },
  });
}
