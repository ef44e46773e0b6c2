import { download } from "../../common/http.js";
import { attachment } from "../../common/media.js";
import type { Incoming, Outgoing } from "../../contract.js";
import { inDialect, MARKDOWN } from "../../text/styles.js";

const SUPPRESS_EMBEDS = 1 << 2;
const PLAIN_OR_REPLY = new Set([0, 19]);
const COMPONENT_INTERACTION = 3;

interface User {
  id: string;
  username: string;
  bot?: boolean;
}

/** A thread is a channel of its own, so it needs nothing more. */
interface Placed {
  id: string;
  type: number;
  channel_id: string;
  guild_id?: string;
}

export interface Created extends Placed {
  author: User;
  webhook_id?: string;
  content: string;
  mentions: User[];
  attachments: { filename: string; content_type?: string; url: string }[];
  referenced_message?: { author: User } | null;
}

export interface Interaction extends Placed {
  token: string;
  member?: { user: User };
  user?: User;
  data?: { custom_id?: string };
}

const place = ({ id, channel_id, guild_id }: Placed, from: User) => ({
  id,
  chat: channel_id,
  group: guild_id !== undefined,
  sender: { id: from.id, name: from.username },
});

export function incomingOf(message: Created, botId: string): Incoming | undefined {
  if (message.author.bot || message.webhook_id || !PLAIN_OR_REPLY.has(message.type)) return undefined;
  return {
    ...place(message, message.author),
    text: message.content.replace(new RegExp(`<@!?${botId}>`, "g"), "").trim(),
    attachments: message.attachments.map((file) =>
      attachment(file.filename, file.content_type, () => download(file.url)),
    ),
    mentioned:
      message.mentions.some(({ id }) => id === botId) || message.referenced_message?.author.id === botId,
  };
}

export function pressOf(interaction: Interaction): Incoming | undefined {
  const from = interaction.member?.user ?? interaction.user;
  const text = interaction.data?.custom_id;
  if (interaction.type !== COMPONENT_INTERACTION || !from || !text) return undefined;
  return { ...place(interaction, from), text, attachments: [], mentioned: true, pressed: true };
}

export function render(message: Outgoing) {
  const { mention, buttons = [] } = message;
  const row = buttons.map(({ label, reply }) => ({ type: 2, style: 2, label, custom_id: reply }));
  return {
    content: `${mention ? `<@${mention.id}>\n` : ""}${inDialect(message, MARKDOWN)}`,
    allowed_mentions: { parse: [], users: mention ? [mention.id] : [] },
    flags: SUPPRESS_EMBEDS,
    components: row.length > 0 ? [{ type: 1, components: row }] : [],
  };
}
