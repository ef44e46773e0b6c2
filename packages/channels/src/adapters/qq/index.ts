import { Recent } from "@clawsentry/common";
import { accessToken } from "../../common/access-token.js";
import { groupChat, readChat, sameAsSender } from "../../common/chat-id.js";
import { gatewayListener } from "../../common/gateway.js";
import { type Call, download, rateLimited, refusal, request } from "../../common/http.js";
import { attachment, bufferOf, isPicture } from "../../common/media.js";
import type { ConfigOf } from "../../config.js";
import { type Incoming, type OpenChannel, SetupError } from "../../contract.js";
import { defuse } from "../../text/markup.js";
import { asMarkdownMessage } from "../../text/styles.js";

const GROUP_AND_DIRECT_MESSAGES = 1 << 25;
const RATE_LIMIT = 22009;
const BAD_CREDENTIALS = new Set([100007, 100016, 10004]);
const MESSAGE_TYPE = { text: 0, markdown: 2, typing: 6, media: 7 };
const FILE_TYPE = { picture: 1, other: 4 };
/** Messages sent as replies are free, for this long and this often. Others count against a small quota. */
const REPLIES = { groupMs: 5 * 60_000, directMs: 60 * 60_000, count: 4 };
/** The message can no longer be replied to, and nothing was sent. */
const REPLY_SPENT = new Set([40034005, 40034024, 40034128]);
/** It may come with HTTP 500. */
const STALE_TOKEN = 11244;
/** Only some bots are allowed it. */
const NO_MARKDOWN = new Set([40034012, 304036, 304041]);
const LIMIT = 2000;

const hasCode = (error: unknown, codes: ReadonlySet<number>) => codes.has((error as { code: number }).code);

interface Result {
  code: number;
  message: string;
  access_token: string;
  expires_in: string;
  url: string;
  file_info: string;
}

interface Created {
  id: string;
  content?: string;
  group_openid?: string;
  author: { user_openid?: string; member_openid?: string };
  attachments?: { filename?: string; content_type?: string; url: string; voice_wav_url?: string }[];
}

function incomingOf({ id, content = "", group_openid: group, author, attachments = [] }: Created): Incoming {
  const from = (group ? author.member_openid : author.user_openid) ?? "";
  return {
    id,
    chat: group ? groupChat(group) : from,
    group: Boolean(group),
    sender: { id: from },
    text: content.trim(),
    attachments: attachments.map(({ filename = "file", content_type, url, voice_wav_url: wav }) => {
      const read = () => download((wav || url).replace(/^\/\//, "https://"));
      // A voice note is SILK, which no provider reads, with a copy as WAV.
      return wav ? attachment("voice.wav", "audio/wav", read) : attachment(filename, content_type, read);
    }),
    // In a group, a bot gets nothing else.
    mentioned: true,
  };
}

export const qq: OpenChannel<ConfigOf<"qq">> = async ({ appId, secret, apiRoot, tokenUrl }) => {
  const answerable = new Recent<{ id: string; until: number; replies: number; typed?: true }>(10_000);
  let allowsMarkdown = true;
  const token = accessToken(async () => {
    const { status, body } = await request<Result>(tokenUrl, { json: { appId, clientSecret: secret } });
    if (body.access_token) return { token: `QQBot ${body.access_token}`, seconds: Number(body.expires_in) };
    if (BAD_CREDENTIALS.has(body.code ?? 0))
      throw new SetupError(`appId or secret was refused: ${body.message}`);
    throw new Error(refusal(status, body.code, body.message));
  });

  async function api(path: string, call: Call) {
    const { ok, status, headers, body } = await token.use(
      (authorization) => request<Result>(`${apiRoot}${path}`, { ...call, headers: { authorization } }),
      (answer) => answer.status === 401 || answer.body.code === STALE_TOKEN,
    );
    if (status === 429 || body.code === RATE_LIMIT) throw rateLimited(headers);
    if (!ok || body.code)
      throw Object.assign(new Error(refusal(status, body.code, body.message)), { code: body.code });
    return body;
  }

  function pathOf(chat: string): string {
    const { group, id } = readChat(chat);
    return `/v2/${group ? "groups" : "users"}/${encodeURIComponent(id)}`;
  }

  async function post(chat: string, message: object): Promise<undefined> {
    const last = answerable.get(chat);
    const send = async (reply?: object) =>
      void (await api(`${pathOf(chat)}/messages`, { json: { ...message, ...reply } }));
    if (!last || last.until <= Date.now() || last.replies >= REPLIES.count) return send();
    try {
      await send({ msg_id: last.id, msg_seq: last.replies + 1 });
      last.replies++;
    } catch (error) {
      if (!hasCode(error, REPLY_SPENT)) throw error;
      last.until = 0;
      await send();
    }
  }

  return {
    limit: LIMIT,
    measure: (text) => defuse(text).length,
    mediaLimits: { picture: 30, file: 100 },
    listen: gatewayListener({
      url: async (signal) => (await api("/gateway", { signal })).url ?? "",
      token: token.get,
      identify: { intents: GROUP_AND_DIRECT_MESSAGES, shard: [0, 1] },
      fatal: {
        4014: "the bot is not allowed group and direct messages",
        4914: "the bot is not published: set apiRoot to the sandbox",
        4915: "the bot is banned",
      },
      resumable: (code) => code < 4000 || code === 4008 || code === 4009,
      onEvent(type, data, { message }) {
        if (type !== "C2C_MESSAGE_CREATE" && type !== "GROUP_AT_MESSAGE_CREATE") return;
        const incoming = incomingOf(data as Created);
        const { id, chat, group } = incoming;
        const until = Date.now() + (group ? REPLIES.groupMs : REPLIES.directMs);
        if (answerable.get(chat)?.id !== id) answerable.set(chat, { id, until, replies: 0 });
        message(incoming);
      },
    }),
    async send({ chat }, message) {
      const plain = () => post(chat, { msg_type: MESSAGE_TYPE.text, content: defuse(message.text) });
      const content = allowsMarkdown && asMarkdownMessage(message, LIMIT);
      if (!content) return plain();
      return post(chat, { msg_type: MESSAGE_TYPE.markdown, markdown: { content } }).catch((error) => {
        if (!hasCode(error, NO_MARKDOWN)) throw error;
        allowsMarkdown = false;
        return plain();
      });
    },
    // It may count as one of the free replies, so it is sent once, for as long as QQ allows.
    async typing({ chat }, active) {
      const last = answerable.get(chat);
      if (!active || readChat(chat).group || !last || last.typed || last.replies > 0) return;
      last.typed = true;
      const input_notify = { input_type: 1, input_second: 60 };
      await api(`${pathOf(chat)}/messages`, {
        json: { msg_type: MESSAGE_TYPE.typing, input_notify, msg_id: last.id, msg_seq: REPLIES.count + 1 },
      });
    },
    async sendMedia({ chat }, media) {
      const { file_info } = await api(`${pathOf(chat)}/files`, {
        json: {
          file_type: isPicture(media) ? FILE_TYPE.picture : FILE_TYPE.other,
          file_name: media.name,
          file_data: bufferOf(media).toString("base64"),
          srv_send_msg: false,
        },
      });
      await post(chat, { msg_type: MESSAGE_TYPE.media, content: " ", media: { file_info } });
    },
    directChat: sameAsSender,
  };
};
