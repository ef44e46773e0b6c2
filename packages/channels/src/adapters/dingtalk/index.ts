import { extname } from "node:path";
import { Recent } from "@clawsentry/common";
import { groupChat, readChat, sameAsSender } from "../../common/chat-id.js";
import { download, parseJson, request } from "../../common/http.js";
import { attachment, isPicture, nameFor } from "../../common/media.js";
import { typingByReaction } from "../../common/reaction.js";
import { runSocket } from "../../common/socket.js";
import type { ConfigOf } from "../../config.js";
import type { Incoming, OpenChannel } from "../../contract.js";
import { defuse } from "../../text/markup.js";
import { asMarkdownMessage } from "../../text/styles.js";
import { checked, dingtalkApi } from "./api.js";

const ROBOT_MESSAGES = "/v1.0/im/bot/messages/get";
const LIMIT = 4000;
const THINKING = "🤔Thinking";
const REACTION = {
  emotionType: 2,
  emotionName: THINKING,
  textEmotion: { emotionId: "2659900", emotionName: THINKING, text: THINKING, backgroundId: "im_bg_1" },
};

interface Frame {
  type: string;
  headers: { topic: string; messageId: string };
  data: string;
}

interface Piece {
  type?: string;
  text?: string;
  recognition?: string;
  downloadCode?: string;
  fileName?: string;
}

interface RobotMessage {
  msgId: string;
  msgtype: string;
  conversationId: string;
  conversationType: "1" | "2";
  chatbotCorpId: string;
  senderCorpId?: string;
  senderStaffId?: string;
  senderId: string;
  senderNick: string;
  sessionWebhook: string;
  sessionWebhookExpiredTime: number;
  text?: { content: string };
  content?: Piece & { richText?: Piece[] };
}

/** The Stream protocol, spoken directly: the SDK has fixed addresses, and writes to the console. */
export const dingtalk: OpenChannel<ConfigOf<"dingtalk">> = async (config) => {
  const api = dingtalkApi(config);
  /** Only a reply through one of these can mention someone, or reach a person outside the organisation. */
  const webhooks = new Recent<{ url: string; until: number; conversation: string }>(10_000);

  const readFile = async (downloadCode: string) =>
    download((await api.robot("messageFiles/download", { downloadCode })).downloadUrl ?? "");

  function incomingOf(event: RobotMessage): Incoming {
    // A staff id is unique only inside its organisation.
    const member = event.senderCorpId === event.chatbotCorpId && event.senderStaffId;
    const sender = { id: member || `outside:${event.senderId}`, name: event.senderNick };
    const group = event.conversationType === "2";
    const pieces = event.content?.richText ?? [event.content ?? { text: event.text?.content }];
    return {
      id: event.msgId,
      chat: group ? groupChat(event.conversationId) : sender.id,
      group,
      sender,
      text: pieces
        .map((piece) => piece.text ?? piece.recognition ?? "")
        .join("")
        .trim(),
      attachments: pieces.flatMap(({ downloadCode, fileName, type = event.msgtype }) =>
        downloadCode ? [attachment(fileName ?? nameFor(type), undefined, () => readFile(downloadCode))] : [],
      ),
      // In a group, a robot gets nothing else.
      mentioned: true,
    };
  }

  async function post(chat: string, msgKey: string, parameters: object) {
    const { group, id } = readChat(chat);
    const message = { msgKey, msgParam: JSON.stringify(parameters) };
    await (group
      ? api.robot("groupMessages/send", { ...message, openConversationId: id })
      : api.robot("oToMessages/batchSend", { ...message, userIds: [id] }));
  }

  return {
    limit: LIMIT,
    measure: (text) => defuse(text).length,
    mediaLimits: { picture: 20, file: 20 },
    async listen({ signal, ready, message }) {
      await runSocket<Frame>(await api.socketUrl(ROBOT_MESSAGES, signal), {
        signal,
        onOpen: ready,
        onFrame({ headers, data = "" }, peer) {
          const acknowledge = (body: string) =>
            peer.send({
              code: 200,
              message: "OK",
              headers: { contentType: "application/json", messageId: headers?.messageId },
              data: body,
            });
          if (headers?.topic === "ping") acknowledge(data);
          if (headers?.topic === "disconnect") peer.end(new Error("the platform asked for a new connection"));
          if (headers?.topic !== ROBOT_MESSAGES) return;
          acknowledge('{"response":null}');
          const event = parseJson<RobotMessage>(data) as RobotMessage;
          if (!event.senderId) return;
          const incoming = incomingOf(event);
          webhooks.set(incoming.chat, {
            url: event.sessionWebhook,
            until: event.sessionWebhookExpiredTime,
            conversation: event.conversationId,
          });
          message(incoming);
        },
      });
    },
    async send({ chat }, message) {
      const { mention } = message;
      const content = defuse(message.text);
      const text = asMarkdownMessage(message, LIMIT);
      // The title is what a notification shows.
      const title = [...content].slice(0, 30).join("");
      const webhook = webhooks.get(chat);
      if (webhook && webhook.until > Date.now() + 60_000) {
        const at = { atUserIds: mention ? [mention.id] : [], isAtAll: false };
        // In Markdown, a mention counts only if it is also in the text.
        const markdown = { title, text: mention ? `@${mention.id}\n\n${text}` : text };
        const body = text ? { msgtype: "markdown", markdown } : { msgtype: "text", text: { content } };
        checked(await request(webhook.url, { json: { ...body, at } }));
      } else {
        await (text ? post(chat, "sampleMarkdown", { title, text }) : post(chat, "sampleText", { content }));
      }
      return undefined;
    },
    typing: typingByReaction(async ({ chat }, openMsgId) => {
      const reaction = { ...REACTION, openMsgId, openConversationId: webhooks.get(chat)?.conversation };
      await api.robot("emotion/reply", reaction);
      return () => api.robot("emotion/recall", reaction);
    }),
    async sendMedia({ chat }, media) {
      if (isPicture(media))
        return post(chat, "sampleImageMsg", { photoURL: await api.upload("image", media) });
      const mediaId = await api.upload("file", media);
      await post(chat, "sampleFile", {
        mediaId,
        fileName: media.name,
        fileType: extname(media.name).slice(1),
      });
    },
    directChat: sameAsSender,
  };
};
