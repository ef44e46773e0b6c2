import { parseJson } from "../../common/http.js";
import { attachment, nameFor } from "../../common/media.js";
import type { Address, Incoming, Outgoing, Span } from "../../contract.js";
import { blocksOf } from "../../text/blocks.js";
import { defuse } from "../../text/markup.js";
import { blocksIn } from "../../text/styles.js";

export interface Received {
  sender: { sender_id?: { open_id?: string }; sender_type: string };
  message: {
    message_id: string;
    root_id?: string;
    thread_id?: string;
    chat_id: string;
    chat_type: string;
    message_type: string;
    content: string;
    mentions?: { key: string; name: string; id: { open_id?: string } }[];
  };
}

export interface Pressed {
  event_id: string;
  operator: { open_id: string };
  action: { value: Address & { reply: string } };
}

/** A whole message's content, or one element of a post. */
interface Piece {
  text?: string;
  user_id?: string;
  image_key?: string;
  file_key?: string;
  file_name?: string;
  title?: string;
  content?: Piece[][];
}

export function incomingOf(
  { sender, message }: Received,
  botId: string | undefined,
  download: (path: string) => Promise<Uint8Array>,
): Incoming | undefined {
  const from = sender.sender_id?.open_id;
  if (!from || sender.sender_type !== "user") return undefined;
  const content = parseJson<Piece>(message.content);
  const lines = Array.isArray(content.content)
    ? [[{ text: content.title }], ...content.content]
    : [[content]];
  const { message_id: id, mentions = [] } = message;
  const text = lines
    .map((line) => line.map((piece: Piece) => piece.text ?? piece.user_id ?? "").join(""))
    .join("\n")
    .replace(/@_user_\d+/g, (key) => {
      const named = mentions.find((mention) => mention.key === key);
      if (!named) return key;
      return named.id.open_id === botId ? "" : `@${named.name}`;
    });
  const attachments = lines.flat().flatMap(({ file_key, image_key, file_name }: Piece) => {
    const path = `im/v1/messages/${id}/resources/${encodeURIComponent(file_key ?? image_key ?? "")}?type=${file_key ? "file" : "image"}`;
    const name =
      file_name ??
      (message.message_type === "audio" ? "voice.ogg" : nameFor(file_key ? message.message_type : "image"));
    return file_key || image_key ? [attachment(name, undefined, () => download(path))] : [];
  });
  const group = message.chat_type !== "p2p";
  return {
    id,
    chat: group ? message.chat_id : from,
    // A thread is answered through its first message.
    thread: message.thread_id ? message.root_id || id : undefined,
    group,
    sender: { id: from },
    text: text.trim(),
    attachments,
    mentioned: mentions.some((mention) => mention.id.open_id === botId),
  };
}

export function pressOf({ event_id, operator, action }: Pressed): Incoming {
  const { chat, thread, reply } = action.value;
  const group = !chat.startsWith("ou_");
  const sender = { id: operator.open_id };
  return {
    id: event_id,
    chat,
    thread,
    group,
    sender,
    text: reply,
    attachments: [],
    mentioned: true,
    pressed: true,
  };
}

/** A post has no style for code within a line. */
const elementOf = ({ text, styles }: Span) => ({
  tag: "text",
  text: defuse(text),
  style: styles.flatMap((style) => (style === "code" ? [] : style === "strike" ? "lineThrough" : style)),
});

export function postOf(message: Outgoing) {
  const { mention } = message;
  const body = blocksIn(message).map((block) =>
    block.code ? [{ tag: "code_block", text: block.text }] : block.spans.map(elementOf),
  );
  return { zh_cn: { content: mention ? [[{ tag: "at", user_id: mention.id }], ...body] : body } };
}

export function cardOf({ chat, thread }: Address, { text, buttons = [] }: Outgoing) {
  const plain = (content: string) => ({ tag: "plain_text", content });
  const actions = buttons.map(({ label, reply }) => ({
    tag: "button",
    text: plain(label),
    value: { chat, thread, reply },
  }));
  const body = blocksOf(text).map((block) => block.text);
  return {
    // Only a shared card can be edited for everyone.
    config: { update_multi: true, enable_forward: false },
    elements: [
      { tag: "div", text: plain(defuse(body.join("\n\n"))) },
      ...(actions.length > 0 ? [{ tag: "action", actions }] : []),
    ],
  };
}
