import { join } from "node:path";
import { Recent } from "@clawsentry/common";
import * as v from "valibot";
import { sameAsSender } from "../../common/chat-id.js";
import { keepPolling } from "../../common/connection.js";
import { stateFile } from "../../common/state-file.js";
import type { ConfigOf } from "../../config.js";
import type { OpenChannel } from "../../contract.js";
import { type Dialect, inDialect, withoutEscapes } from "../../text/styles.js";
import { ilink, type Login } from "./api.js";
import { type Held, heldSchema, holding } from "./held.js";
import { logIn } from "./login.js";
import { attachmentsOf, type Item, upload } from "./media.js";

const MESSAGE_TYPE = { user: 1, bot: 2 };
const FINISHED = 2;
const TYPING = { on: 1, off: 2 };

interface Updates {
  get_updates_buf: string;
  msgs: {
    message_id?: number;
    seq?: number;
    create_time_ms?: number;
    message_type?: number;
    from_user_id?: string;
    group_id?: string;
    context_token?: string;
    item_list?: Item[];
  }[];
}

const DIALECT: Dialect = { marks: { bold: "**", code: "`" }, escape: withoutEscapes };

export const wechat: OpenChannel<ConfigOf<"wechat">> = async (config, services) => {
  const file = stateFile(join(services.folder, "state.json"), {
    login: v.optional(v.object({ token: v.string(), baseUrl: v.string() })),
    cursor: v.optional(v.string(), ""),
    /** A message can be sent only with the token of that person's last one. */
    contexts: v.optional(v.record(v.string(), v.string()), () => ({})),
    held: v.optional(heldSchema, () => []),
  });
  const state = await file.read();
  const login = (): Login => (config.token ? config : (state.login ?? config));

  async function deliver({ id, to, item }: Held): Promise<void> {
    const msg = {
      from_user_id: "",
      to_user_id: to,
      client_id: id,
      message_type: MESSAGE_TYPE.bot,
      message_state: FINISHED,
      context_token: state.contexts[to],
      item_list: [item],
    };
    await ilink(login(), "sendmessage", { msg });
  }

  const outgoing = holding({
    held: state.held,
    save: () => file.write(state),
    deliver,
    warn: services.warn,
  });
  const tickets = new Recent<string>(10_000);

  return {
    limit: 1800,
    measure: (text) => text.length + (text.match(/[<@\]`]/g)?.length ?? 0),
    async listen({ signal, ready, message }) {
      if (!login().token) {
        state.login = await logIn(config.baseUrl, services, signal);
        await file.write(state);
      }
      // Messages flow without this, and some accounts are refused it.
      await ilink(login(), "msg/notifystart", {}, signal).catch(() => {});
      ready();
      await keepPolling(signal, async () => {
        const json = { get_updates_buf: state.cursor };
        const { msgs = [], get_updates_buf } = await ilink<Updates>(login(), "getupdates", json, signal);
        for (const { from_user_id: from, item_list: items = [], ...event } of msgs) {
          if (!from || event.message_type !== MESSAGE_TYPE.user || event.group_id) continue;
          if (event.context_token) state.contexts[from] = event.context_token;
          await outgoing.release(from);
          message({
            // The id has 64 bits, of which a number keeps 53.
            id: `${event.message_id}:${event.seq}:${event.create_time_ms}`,
            chat: from,
            group: false,
            sender: { id: from },
            text: items.flatMap((item) => (item.text_item ?? item.voice_item)?.text ?? []).join("\n"),
            attachments: items.flatMap((item) => attachmentsOf(item, config.cdnBaseUrl)),
            mentioned: false,
          });
        }
        state.cursor = get_updates_buf || state.cursor;
        if (msgs.length > 0) await file.write(state);
        return msgs.length;
      });
    },
    send: ({ chat }, message) =>
      outgoing.send(chat, { type: 1, text_item: { text: inDialect(message, DIALECT) } }),
    sendMedia: async ({ chat }, media) =>
      outgoing.send(chat, await upload(login(), config.cdnBaseUrl, chat, media)),
    async typing({ chat: ilink_user_id }, active) {
      const asked = { ilink_user_id, context_token: state.contexts[ilink_user_id] };
      const typing_ticket =
        tickets.get(ilink_user_id) ||
        (await ilink<{ typing_ticket: string }>(login(), "getconfig", asked)).typing_ticket;
      if (!typing_ticket) return;
      // A ticket does not last, so each reply has its own.
      tickets.set(ilink_user_id, active ? typing_ticket : "");
      await ilink(login(), "sendtyping", {
        ilink_user_id,
        typing_ticket,
        status: active ? TYPING.on : TYPING.off,
      });
    },
    directChat: sameAsSender,
  };
};
