import { attachment } from "../../common/media.js";
import type { Incoming, Outgoing, Span } from "../../contract.js";
import { defuse, escapeHtml } from "../../text/markup.js";
import { blocksIn } from "../../text/styles.js";

const FROM_A_PERSON = new Set([undefined, "file_share", "thread_broadcast"]);

/** An event, or the press of a button. */
export interface Envelope {
  event?: {
    type: string;
    subtype?: string;
    bot_id?: string;
    user?: string;
    team?: string;
    user_team?: string;
    channel: string;
    channel_type?: string;
    ts: string;
    thread_ts?: string;
    parent_user_id?: string;
    text?: string;
    files?: { name?: string; mimetype?: string; url_private?: string }[];
  };
  user?: { id: string; team_id?: string };
  channel?: { id: string };
  message?: { thread_ts?: string };
  actions?: { value?: string; action_ts: string }[];
}

interface Bot {
  user: string;
  team: string;
}

/** Someone from another workspace, in a shared channel, carries that workspace's id. */
const senderOf = (bot: Bot, user: string, team = bot.team) => ({
  id: team === bot.team ? user : `${team}:${user}`,
});

export const userOf = (senderId: string): string => senderId.slice(senderId.indexOf(":") + 1);

const plain = (text: string) =>
  text
    .replace(/<((?:https?|mailto):[^|<>]*)(?:\|[^<>]*)?>/g, "$1")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");

export function incomingOf(
  body: Envelope,
  bot: Bot,
  readFile: (url: string) => Promise<Uint8Array>,
): Incoming | undefined {
  const { event, user, channel, actions: [action] = [] } = body;
  if (action?.value && user && channel) {
    return {
      id: `press:${action.action_ts}`,
      chat: channel.id,
      thread: body.message?.thread_ts,
      group: !channel.id.startsWith("D"),
      sender: senderOf(bot, user.id, user.team_id),
      text: action.value,
      attachments: [],
      mentioned: true,
      pressed: true,
    };
  }
  if (event?.type !== "message" && event?.type !== "app_mention") return undefined;
  if (!event.user || event.bot_id || event.user === bot.user || !FROM_A_PERSON.has(event.subtype))
    return undefined;
  const { text = "", files = [] } = event;
  return {
    // A mention comes as two events with one timestamp.
    id: event.ts,
    chat: event.channel,
    thread: event.thread_ts,
    group: event.channel_type !== "im",
    sender: senderOf(bot, event.user, event.user_team ?? event.team),
    text: plain(text.replaceAll(`<@${bot.user}>`, "")).trim(),
    attachments: files.flatMap(({ name = "file", mimetype, url_private: url }) =>
      url ? [attachment(name, mimetype, () => readFile(url))] : [],
    ),
    mentioned: text.includes(`<@${bot.user}>`) || event.parent_user_id === bot.user,
  };
}

const elementOf = ({ text, styles }: Span) => ({
  type: "text",
  text,
  ...(styles.length > 0 && { style: Object.fromEntries(styles.map((style) => [style, true])) }),
});

/** Slack reads no markup in rich text elements. `text` is only for the notification. */
export function render(message: Outgoing) {
  const { text, mention, buttons = [] } = message;
  const named = mention
    ? [{ type: "rich_text_section", elements: [{ type: "user", user_id: userOf(mention.id) }] }]
    : [];
  const body = blocksIn(message).map((block) => ({
    type: block.code ? "rich_text_preformatted" : "rich_text_section",
    elements: block.spans.map(elementOf),
  }));
  const choices = buttons.map(({ label, reply }, index) => ({
    type: "button",
    action_id: `choice-${index}`,
    text: { type: "plain_text", text: label },
    value: reply,
  }));
  return {
    text: escapeHtml(defuse([...text].slice(0, 300).join(""))),
    parse: "none" as const,
    blocks: [
      { type: "rich_text", elements: [...named, ...body] },
      ...(choices.length > 0 ? [{ type: "actions", elements: choices }] : []),
    ],
  };
}
