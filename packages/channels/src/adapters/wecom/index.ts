import { randomUUID } from "node:crypto";
import type { WSClient } from "@wecom/aibot-node-sdk";
import { readChat, sameAsSender } from "../../common/chat-id.js";
import { untilEnded } from "../../common/connection.js";
import { download } from "../../common/http.js";
import { bufferOf, isPicture } from "../../common/media.js";
import { loadSdk, SILENT } from "../../common/sdk.js";
import type { ConfigOf } from "../../config.js";
import { type OpenChannel, RateLimited, SetupError } from "../../contract.js";
import { utf8Length } from "../../text/blocks.js";
import { escapeCost } from "../../text/markup.js";
import { inDialect, MARKDOWN } from "../../text/styles.js";
import { type Body, incomingOf } from "./messages.js";

const RATE_LIMITS = new Set([45009, 45033, 846607]);
const BUSY = -1;

/** The SDK rejects with the platform's own frame. */
function translate(error: { errcode?: number; errmsg?: string }): never {
  if (error.errcode === undefined) throw error;
  throw RATE_LIMITS.has(error.errcode)
    ? new RateLimited()
    : new Error(`${error.errmsg} (code ${error.errcode})`);
}

function connectionError(error: Error): Error {
  const code = /^Authentication failed.*\(code: (-?\d+)\)$/s.exec(error.message)?.[1];
  if (code === undefined || Number(code) === BUSY) return error;
  return RATE_LIMITS.has(Number(code))
    ? new RateLimited()
    : new SetupError(`botId or secret was refused (code ${code})`);
}

export const wecom: OpenChannel<ConfigOf<"wecom">> = async ({ botId, secret, wsUrl }) => {
  const sdk = await loadSdk("@wecom/aibot-node-sdk@1", () => import("@wecom/aibot-node-sdk"));
  const newClient = () =>
    new sdk.WSClient({
      botId,
      secret,
      wsUrl,
      logger: SILENT,
      maxReconnectAttempts: 0,
      maxAuthFailureAttempts: 0,
    });
  let client: WSClient = newClient();

  async function readFile(url: string, key?: string) {
    const bytes = await download(url);
    return key ? sdk.decryptFile(bytes, key) : bytes;
  }

  return {
    // Of 20,480 bytes. An escape is a backslash, or a zero-width space of three bytes.
    limit: 20_000,
    measure: (text) => utf8Length(text) + 3 * escapeCost(text),
    mediaLimits: { picture: 10, file: 20 },
    async listen({ signal, ready, message }) {
      client = newClient();
      const receive = ({ body }: { body?: unknown }) => {
        const incoming = incomingOf(body as Body, readFile);
        if (incoming) message(incoming);
      };
      try {
        await untilEnded(signal, (end) => {
          client.on("authenticated", ready).on("message", receive).on("event", receive);
          client.on("error", (error) => end(connectionError(error)));
          client.on("disconnected", (reason) => end(new Error(`the connection was closed (${reason})`)));
          client.connect();
        });
      } finally {
        client.disconnect();
      }
    },
    async send({ chat }, message) {
      const { buttons = [] } = message;
      const { id } = readChat(chat);
      await client
        .sendMessage(id, { msgtype: "markdown", markdown: { content: inDialect(message, MARKDOWN) } })
        .catch(translate);
      if (buttons.length === 0) return undefined;
      // A card holds too little text, so it follows. If it fails, a typed reply still works.
      const template_card = {
        card_type: "button_interaction",
        task_id: randomUUID(),
        main_title: { title: buttons.map(({ reply }) => reply).join(" / ") },
        button_list: buttons.map(({ label, reply }) => ({ text: label, key: reply })),
      };
      await client.sendMessage(id, { msgtype: "template_card", template_card }).catch(() => {});
      return undefined;
    },
    async sendMedia({ chat }, media) {
      const type = isPicture(media) ? "image" : "file";
      const { media_id } = await client
        .uploadMedia(bufferOf(media), { type, filename: media.name })
        .catch(translate);
      await client.sendMediaMessage(readChat(chat).id, type, media_id).catch(translate);
    },
    directChat: sameAsSender,
  };
};
