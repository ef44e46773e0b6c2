import { stat } from "node:fs/promises";
import { getMimeType } from "hono/utils/mime";
import * as v from "valibot";
import type { Rights } from "../people/rights.js";
import type { Attachment, Origin, Outlet } from "../types.js";
import { defineTool, words } from "./define.js";
import type { Fence } from "./fence.js";

export interface MessageScope {
  fence: Fence;
  origin: Origin;
  rights: Rights;
  outlet: Outlet;
  /** Rejects unless the agent has been spoken to in that chat. */
  otherChat(channel: string, chatId: string): Promise<Outlet>;
}

export const ONLY_THIS_CHAT = "only an owner can send to another chat, from a direct one";

export const messageTool = defineTool({
  name: "message",
  description:
    "Send files, or a message ahead of your reply or to another chat. To answer in this chat, just reply.",
  input: {
    content: words("The text."),
    channel: v.optional(words("This chat's by default.")),
    chat_id: v.optional(words("This chat's by default.")),
    media: v.optional(v.pipe(v.array(words("A file's path.")), v.maxLength(10))),
  },
  async run({ content, media = [], ...target }, context, scope: MessageScope) {
    const { fence, origin, rights, outlet, otherChat } = scope;
    const { channel = origin.channel, chat_id: chatId = origin.chatId } = target;
    const here = channel === origin.channel && chatId === origin.chatId;
    if (!here && rights.confined) throw new Error(ONLY_THIS_CHAT);
    if (!here && context.campaignPrivate)
      throw new Error("nothing of a campaign may be sent to another chat");
    const attachments: Attachment[] = [];
    for (const given of media) {
      const path = fence.admit(given, "read", context);
      if (!(await stat(path)).isFile()) throw new Error(`${given} is not a file`);
      attachments.push({ path, mimeType: getMimeType(path.toLowerCase()) ?? "application/octet-stream" });
    }
    await (here ? outlet : await otherChat(channel, chatId)).send(content, attachments, { markdown: true });
    return `Sent to ${channel}:${chatId}.`;
  },
});
