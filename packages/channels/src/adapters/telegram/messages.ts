import type { Message, MessageEntity, Update, User } from "grammy/types";
import { attachment } from "../../common/media.js";
import type { Incoming, Outgoing } from "../../contract.js";
import { blocksIn } from "../../text/styles.js";

type ReadFile = (id: string) => Promise<Uint8Array>;

function attachmentsOf(message: Message, readFile: ReadFile) {
  const photo = message.photo?.at(-1);
  if (photo) return [attachment("photo.jpg", "image/jpeg", () => readFile(photo.file_id))];
  const file: { file_id: string; file_name?: string; mime_type?: string } | undefined =
    message.document ?? message.audio ?? message.video ?? message.voice ?? message.video_note;
  return file ? [attachment(file.file_name ?? "file", file.mime_type, () => readFile(file.file_id))] : [];
}

export function incomingOf(
  { message, callback_query: press }: Update,
  me: User,
  readFile: ReadFile,
): Incoming | undefined {
  const source = (press?.message ?? message) as Message | undefined;
  const from = press?.from ?? message?.from;
  // Anonymous admins and channels all write under one stand-in user.
  if (!source || !from || from.is_bot || message?.sender_chat) return undefined;
  const where = {
    chat: String(source.chat.id),
    thread: source.is_topic_message ? String(source.message_thread_id) : undefined,
    group: source.chat.type !== "private",
    sender: { id: String(from.id), name: from.first_name },
  };
  if (press) {
    return {
      ...where,
      id: `press:${press.id}`,
      text: press.data ?? "",
      attachments: [],
      mentioned: true,
      pressed: true,
    };
  }
  const written = source.text ?? source.caption ?? "";
  const text = written.replace(new RegExp(`(?<=^|\\W|^/\\w+)@${me.username}\\b`, "gi"), "");
  // In a forum, every message counts as a reply to the one that opened its topic.
  const answered = source.reply_to_message?.forum_topic_created ? undefined : source.reply_to_message;
  return {
    ...where,
    id: String(source.message_id),
    text: text.trim(),
    attachments: attachmentsOf(source, readFile),
    mentioned: text !== written || answered?.from?.id === me.id,
  };
}

/** With entities and no parse mode, nothing in the text is markup. */
export function render(message: Outgoing) {
  const { mention, buttons = [] } = message;
  const entities: MessageEntity[] = [];
  const lines: string[] = [];
  let offset = 0;
  const add = (line: string) => {
    lines.push(line);
    offset += line.length + 1;
  };
  if (mention) {
    const name = mention.name?.trim().slice(0, 64) || mention.id;
    entities.push({ type: "text_link", offset, length: name.length, url: `tg://user?id=${mention.id}` });
    add(name);
  }
  for (const block of blocksIn(message)) {
    if (block.code)
      entities.push({
        type: "pre",
        offset,
        length: block.text.length,
        language: block.language || undefined,
      });
    let at = offset;
    for (const { text, styles } of block.code ? [] : block.spans) {
      // Code cannot lie inside another style.
      for (const style of styles.includes("code") ? (["code"] as const) : styles)
        entities.push({
          type: style === "strike" ? "strikethrough" : style,
          offset: at,
          length: text.length,
        });
      at += text.length;
    }
    add(block.text);
  }
  const keyboard = buttons.map(({ label, reply }) => [{ text: label, callback_data: reply }]);
  return {
    text: lines.join("\n"),
    entities,
    // A preview would fetch whatever address the text names.
    link_preview_options: { is_disabled: true },
    reply_markup: keyboard.length > 0 ? { inline_keyboard: keyboard } : undefined,
  };
}
