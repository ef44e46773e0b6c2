import { join } from "node:path";
import { Recent } from "@clawsentry/common";
import * as v from "valibot";
import { keepPolling } from "../../common/connection.js";
import { messageWithCause } from "../../common/errors.js";
import { isPicture } from "../../common/media.js";
import { stateFile } from "../../common/state-file.js";
import type { ConfigOf } from "../../config.js";
import type { Button, Incoming, OpenChannel } from "../../contract.js";
import { matrixApi, roomPath } from "./api.js";
import { contentOf, eventSchema, inThread, type RoomEvent, render } from "./messages.js";

const POLL_MS = 30_000;
const TYPING_MS = 10_000;
const UNREADABLE = "I cannot read this room, as it is encrypted. Invite me to a room without encryption.";
const FILTER = JSON.stringify({
  presence: { types: [] },
  account_data: { types: [] },
  room: { timeline: { limit: 100 }, ephemeral: { types: [] }, state: { lazy_load_members: true } },
});

interface Sync {
  next_batch: string;
  rooms: {
    join?: Record<string, { timeline?: { events?: unknown[]; limited?: boolean } }>;
    invite?: Record<
      string,
      {
        invite_state?: {
          events?: { sender: string; state_key?: string; content?: { is_direct?: boolean } }[];
        };
      }
    >;
  };
}

/** The client-server API, without end-to-end encryption. */
export const matrix: OpenChannel<ConfigOf<"matrix">> = async (config, { folder, warn }) => {
  const api = matrixApi(config);
  const file = stateFile(join(folder, "state.json"), {
    account: v.optional(v.string()),
    since: v.optional(v.string()),
    directChats: v.optional(v.record(v.string(), v.string()), () => ({})),
    /** The encrypted rooms that have been told. */
    encrypted: v.optional(v.array(v.string()), () => []),
  });
  const state = await file.read();
  const groups = new Recent<boolean>(10_000);
  const offered = new Recent<readonly Button[]>(1000);

  async function isGroup(room: string): Promise<boolean> {
    const members = () => api.call<{ joined: object }>(`${roomPath(room)}/joined_members`);
    // Groups have the stricter rules, so a room that may not be counted is one. After any other failure the
    // message is fetched again, since a direct chat that is taken for a group drops it, or starts afresh.
    const group =
      groups.get(room) ??
      (await members().then(
        ({ joined = {} }) => Object.keys(joined).length > 2,
        (error) => (/code M_(FORBIDDEN|NOT_FOUND)/.test(error.message) ? undefined : Promise.reject(error)),
      ));
    if (group !== undefined) groups.set(room, group);
    return group ?? true;
  }

  async function sayUnreadable(room: string): Promise<void> {
    warn(`cannot read the encrypted room ${JSON.stringify(room)}: use a room without encryption`);
    const notice = { msgtype: "m.notice", body: UNREADABLE, "m.mentions": {} };
    // After a failure, the room's next message is another chance.
    await api.send(room, "m.room.message", notice).then(
      () => state.encrypted.push(room),
      () => {},
    );
  }

  async function incomingOf(chat: string, event: RoomEvent, me: string): Promise<Incoming | undefined> {
    if (event.type === "m.room.member") groups.delete(chat);
    if (event.type === "m.room.encrypted" && !state.encrypted.includes(chat)) await sayUnreadable(chat);
    const { event_id: about = "", key } = event.content["m.relates_to"] ?? {};
    const button =
      event.type === "m.reaction" &&
      offered.get(about)?.find(({ emoji }) => emoji === key?.replace("\ufe0f", ""));
    const content = button
      ? { text: button.reply, attachments: [], mentioned: true, pressed: true }
      : event.type === "m.room.message" && contentOf(event, me, api.download);
    if (!content || event.sender === me) return undefined;
    return { id: event.event_id, chat, group: await isGroup(chat), sender: { id: event.sender }, ...content };
  }

  async function acceptInvitations({ invite = {} }: Sync["rooms"], me: string): Promise<void> {
    const known = [...config.allowFrom, ...config.operators, ...config.owners];
    for (const [room, { invite_state }] of Object.entries(invite)) {
      const invitation = invite_state?.events?.find(({ state_key }) => state_key === me);
      const forPairing = config.pairing && invitation?.content?.is_direct;
      if (!invitation || !(known.includes("*") || known.includes(invitation.sender) || forPairing)) continue;
      await api
        .call(`${roomPath(room)}/join`, { json: {} })
        .catch((error) => warn(`cannot join a room: ${messageWithCause(error)}`));
    }
  }

  return {
    // An event holds 64 KiB, and the text is in it twice, escaped.
    limit: 4000,
    async listen({ signal, ready, message }) {
      const { user_id: me = "" } = await api.call<{ user_id: string }>("client/v3/account/whoami", {
        signal,
      });
      if (state.account !== me) Object.assign(state, { account: me, since: undefined, directChats: {} });
      let timeout = 0;
      await keepPolling(signal, async () => {
        const { since } = state;
        const query = new URLSearchParams({
          filter: FILTER,
          timeout: String(timeout),
          ...(since && { since }),
        });
        const { next_batch, rooms = {} } = await api.call<Sync>(`client/v3/sync?${query}`, { signal });
        timeout = POLL_MS;
        ready();
        await acceptInvitations(rooms, me);
        // The very first answer is history, which is not answered.
        const joined = since ? Object.entries(rooms.join ?? {}) : [];
        for (const [room, { timeline }] of joined) {
          if (timeline?.limited) groups.delete(room);
          for (const event of timeline?.events ?? []) {
            const { success, output } = v.safeParse(eventSchema, event);
            const incoming = success && (await incomingOf(room, output, me));
            if (incoming) message(incoming);
          }
        }
        state.since = next_batch;
        if (!since || joined.length > 0) await file.write(state);
        return joined.length;
      });
    },
    async send({ chat, thread }, message) {
      const { buttons = [] } = message;
      const legend = buttons.map(({ emoji, label }) => `${emoji} ${label}`).join("   ");
      const text = legend ? `${message.text}\n${legend}` : message.text;
      const id = await api.send(chat, "m.room.message", {
        ...render(legend ? { mention: message.mention, text } : message),
        ...inThread(thread),
      });
      if (id && legend) offered.set(id, buttons);
      for (const { emoji } of buttons) {
        // If one fails, a typed reply still works.
        await api
          .send(chat, "m.reaction", {
            "m.relates_to": { rel_type: "m.annotation", event_id: id, key: emoji },
          })
          .catch(() => {});
      }
      return id;
    },
    async edit({ chat }, id, message) {
      await api.send(chat, "m.room.message", {
        msgtype: "m.text",
        body: "* edited",
        "m.mentions": {},
        "m.new_content": render(message),
        "m.relates_to": { rel_type: "m.replace", event_id: id },
      });
    },
    async sendMedia({ chat, thread }, media) {
      await api.send(chat, "m.room.message", {
        msgtype: isPicture(media) ? "m.image" : "m.file",
        body: media.name,
        url: await api.upload(media),
        info: { mimetype: media.mimeType, size: media.bytes.length },
        "m.mentions": {},
        ...inThread(thread),
      });
    },
    typing: ({ chat }, typing) =>
      api.call(`${roomPath(chat)}/typing/${encodeURIComponent(state.account ?? "")}`, {
        method: "PUT",
        json: { typing, ...(typing && { timeout: TYPING_MS }) },
      }),
    async directChat(id) {
      const known = state.directChats[id];
      if (known) return known;
      const json = { is_direct: true, preset: "private_chat", invite: [id] };
      const { room_id = "" } = await api.call<{ room_id: string }>("client/v3/createRoom", { json });
      state.directChats[id] = room_id;
      await file.write(state);
      return room_id;
    },
  };
};
