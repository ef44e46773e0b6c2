import { gatewayListener } from "../../common/gateway.js";
import { TIMEOUT_MS } from "../../common/http.js";
import { bufferOf } from "../../common/media.js";
import { loadSdk } from "../../common/sdk.js";
import type { ConfigOf } from "../../config.js";
import { type OpenChannel, RateLimited, SetupError } from "../../contract.js";
import { escapeCost } from "../../text/markup.js";
import { type Created, type Interaction, incomingOf, pressOf, render } from "./messages.js";

const INTENTS = { guildMessages: 1 << 9, directMessages: 1 << 12, messageContent: 1 << 15 };
const ACKNOWLEDGE_PRESS = { type: 6 };

export const discord: OpenChannel<ConfigOf<"discord">> = async ({ token, apiRoot, groupPolicy }) => {
  const { REST, RateLimitError } = await loadSdk("@discordjs/rest@2", () => import("@discordjs/rest"));
  const rest = new REST({
    api: apiRoot,
    retries: 0,
    rejectOnRateLimit: () => true,
    timeout: TIMEOUT_MS,
  }).setToken(token);
  const directChats = new Map<string, string>();
  let botId = "";

  const answer = <Body = { id: string }>(call: Promise<unknown>) =>
    call.catch((error) => {
      if (error instanceof RateLimitError) throw new RateLimited(error.retryAfter);
      throw error.status === 401 ? new SetupError("the token was refused") : error;
    }) as Promise<Body>;
  const messages = (chat: string) => `/channels/${encodeURIComponent(chat)}/messages` as const;

  // Direct messages and mentions come with their text even without the privileged intent.
  const content = groupPolicy === "open" ? INTENTS.messageContent : 0;
  return {
    // Of 2000, which leaves room for a mention.
    limit: 1970,
    measure: (text) => text.length + escapeCost(text),
    listen: gatewayListener({
      url: async (signal) =>
        `${(await answer<{ url: string }>(rest.get("/gateway/bot", { signal }))).url}?v=10&encoding=json`,
      token: () => token,
      identify: {
        intents: INTENTS.guildMessages | INTENTS.directMessages | content,
        properties: { os: process.platform, browser: "clawsentry", device: "clawsentry" },
      },
      fatal: {
        4004: "the token was refused",
        4011: "the bot is in too many servers for one connection",
        4014: 'groupPolicy "open" needs the Message Content intent: turn it on in the Developer Portal',
      },
      resumable: (code) => code !== 4007 && code !== 4009,
      onEvent(type, data, { message }) {
        if (type === "READY") botId = (data as { user: { id: string } }).user.id;
        const incoming =
          (type === "MESSAGE_CREATE" && incomingOf(data as Created, botId)) ||
          (type === "INTERACTION_CREATE" && pressOf(data as Interaction));
        if (!incoming) return;
        if (incoming.pressed) {
          // Without this in 3 seconds, Discord tells the person that the press failed.
          const { id, token: once } = data as Interaction;
          rest
            .post(`/interactions/${id}/${once}/callback`, { auth: false, body: ACKNOWLEDGE_PRESS })
            .catch(() => {});
        }
        message(incoming);
      },
    }),
    send: async ({ chat }, message) =>
      (await answer(rest.post(messages(chat), { body: render(message) }))).id,
    async edit({ chat }, id, message) {
      await answer(rest.patch(`${messages(chat)}/${id}`, { body: render(message) }));
    },
    async sendMedia({ chat }, media) {
      const files = [{ name: media.name, contentType: media.mimeType, data: bufferOf(media) }];
      await answer(rest.post(messages(chat), { files }));
    },
    typing: async ({ chat }, active) => active && rest.post(`/channels/${encodeURIComponent(chat)}/typing`),
    async directChat(id) {
      const chat =
        directChats.get(id) ??
        (await answer(rest.post("/users/@me/channels", { body: { recipient_id: id } }))).id;
      directChats.set(id, chat);
      return chat;
    },
  };
};
