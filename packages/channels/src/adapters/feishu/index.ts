import type { HttpInstance } from "@larksuiteoapi/node-sdk";
import { sameAsSender } from "../../common/chat-id.js";
import { untilEnded } from "../../common/connection.js";
import { formOf, request, TIMEOUT_MS } from "../../common/http.js";
import { isPicture } from "../../common/media.js";
import { typingByReaction } from "../../common/reaction.js";
import { loadSdk, SILENT } from "../../common/sdk.js";
import type { ConfigOf } from "../../config.js";
import type { Address, OpenChannel } from "../../contract.js";
import { feishuApi } from "./api.js";
import { cardOf, incomingOf, type Pressed, postOf, pressOf, type Received } from "./messages.js";

/** A card is edited in another way than a post, so its id says what it is. */
const CARD = "card:";
const WATCH_EVERY_MS = 250;

export const feishu: OpenChannel<ConfigOf<"feishu">> = async (config) => {
  const { EventDispatcher, WSClient } = await loadSdk(
    "@larksuiteoapi/node-sdk@1",
    () => import("@larksuiteoapi/node-sdk"),
  );
  const api = feishuApi(config);

  async function post({ chat, thread }: Address, msg_type: string, body: object) {
    const message = { msg_type, content: JSON.stringify(body) };
    const kind = chat.startsWith("ou_") ? "open_id" : "chat_id";
    const { data } = await (thread
      ? api.call(`im/v1/messages/${encodeURIComponent(thread)}/reply`, {
          json: { ...message, reply_in_thread: true },
        })
      : api.call(`im/v1/messages?receive_id_type=${kind}`, { json: { ...message, receive_id: chat } }));
    return data?.message_id;
  }

  return {
    // A post or a card holds 30 KB, as JSON inside JSON.
    limit: 3500,
    maxEdits: 20,
    mediaLimits: { picture: 10, file: 30 },
    async listen({ signal, ready, message }) {
      const botId = (await api.call("bot/v3/info", { signal })).bot?.open_id;
      const eventDispatcher = new EventDispatcher({ logger: SILENT }).register({
        "im.message.receive_v1"(event: Received) {
          const incoming = incomingOf(event, botId, api.download);
          if (incoming) message(incoming);
        },
        "card.action.trigger"(event: Pressed) {
          message(pressOf(event));
          return {};
        },
      });
      const httpInstance = {
        request: async ({ url, data }: { url: string; data: unknown }) =>
          (await request(url, { json: data, signal })).body,
      } as HttpInstance;
      let stop = () => {};
      try {
        await untilEnded(signal, (end) => {
          let watch: NodeJS.Timeout | undefined;
          const client = new WSClient({
            appId: config.appId,
            appSecret: config.appSecret,
            domain: api.root,
            httpInstance,
            logger: SILENT,
            autoReconnect: false,
            handshakeTimeoutMs: TIMEOUT_MS,
            wsConfig: { pingTimeout: TIMEOUT_MS / 1000 },
            onError: end,
            onReady() {
              ready();
              // With its own reconnecting off, the SDK tells nobody of a lost connection.
              watch = setInterval(
                () => client.getConnectionStatus().state === "connected" || end(),
                WATCH_EVERY_MS,
              );
            },
          });
          stop = () => {
            clearInterval(watch);
            client.close({ force: true });
          };
          client.start({ eventDispatcher }).catch(end);
        });
      } finally {
        stop();
      }
    },
    send: async (to, message) =>
      message.buttons?.length
        ? `${CARD}${await post(to, "interactive", cardOf(to, message))}`
        : post(to, "post", postOf(message)),
    async edit(to, id, message) {
      const path = `im/v1/messages/${id.replace(CARD, "")}`;
      await (id.startsWith(CARD)
        ? api.call(path, { method: "PATCH", json: { content: JSON.stringify(cardOf(to, message)) } })
        : api.call(path, {
            method: "PUT",
            json: { msg_type: "post", content: JSON.stringify(postOf(message)) },
          }));
    },
    typing: typingByReaction(async (_, messageId) => {
      const path = `im/v1/messages/${encodeURIComponent(messageId)}/reactions`;
      const { data } = await api.call(path, { json: { reaction_type: { emoji_type: "Typing" } } });
      return () => api.call(`${path}/${encodeURIComponent(data?.reaction_id ?? "")}`, { method: "DELETE" });
    }),
    async sendMedia(to, media) {
      const kind = isPicture(media) ? "image" : "file";
      const fields: Record<string, string> =
        kind === "image" ? { image_type: "message" } : { file_type: "stream", file_name: media.name };
      const { data } = await api.call(`im/v1/${kind}s`, { body: formOf(fields, kind, media) });
      await post(to, kind, { [`${kind}_key`]: data?.[`${kind}_key`] });
    },
    directChat: sameAsSender,
  };
};
