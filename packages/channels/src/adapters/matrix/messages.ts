import * as v from "valibot";
import { attachment } from "../../common/media.js";
import type { Incoming, Outgoing } from "../../contract.js";
import { defuse, escapeHtml } from "../../text/markup.js";
import { inHtml } from "../../text/styles.js";

const text = v.optional(v.string());

/** Anyone in a room can send any JSON as an event's content. */
export const eventSchema = v.object({
  type: v.string(),
  event_id: v.string(),
  sender: v.string(),
  content: v.object({
    msgtype: text,
    body: text,
    filename: text,
    url: text,
    info: v.fallback(v.optional(v.object({ mimetype: text })), undefined),
    "m.mentions": v.optional(v.object({ user_ids: v.optional(v.array(v.string())) })),
    "m.relates_to": v.optional(
      v.object({ rel_type: text, event_id: text, key: text, "m.in_reply_to": v.optional(v.unknown()) }),
    ),
  }),
});
export type RoomEvent = v.InferOutput<typeof eventSchema>;

export function contentOf(
  { content }: RoomEvent,
  me: string,
  download: (uri: string) => Promise<Uint8Array>,
): Pick<Incoming, "thread" | "text" | "attachments" | "mentioned"> | undefined {
  const { body = "", filename = body, url, "m.relates_to": relation } = content;
  // Notices are what bots send, and must not be answered.
  if (!content.msgtype || content.msgtype === "m.notice" || relation?.rel_type === "m.replace")
    return undefined;
  const mentioned = content["m.mentions"]?.user_ids?.includes(me) ?? body.includes(me);
  // Older clients quote the message that they answer. A mention is written as "Name: ".
  const own = relation?.["m.in_reply_to"] ? body.replace(/^(?:>.*\n)+\n/, "") : body;
  const name = me.slice(1, me.indexOf(":")).toLowerCase();
  const bare = own
    .replace(me, "")
    .replace(/^([^:\n]{0,64}):\s/, (prefix, label) =>
      mentioned && ["", name].includes(label.toLowerCase()) ? "" : prefix,
    );
  return {
    thread: relation?.rel_type === "m.thread" ? relation.event_id : undefined,
    text: url && filename === body ? "" : bare.trim(),
    attachments: url ? [attachment(filename, content.info?.mimetype, () => download(url))] : [],
    mentioned,
  };
}

export function render(message: Outgoing) {
  const { text: source, mention } = message;
  const pill =
    mention &&
    `<a href="https://matrix.to/#/${encodeURIComponent(mention.id)}">${escapeHtml(mention.id)}</a><br>`;
  return {
    msgtype: "m.text",
    body: `${mention ? `${mention.id}\n` : ""}${defuse(source)}`,
    format: "org.matrix.custom.html",
    formatted_body: `${pill ?? ""}${inHtml(message)}`,
    // With this present, nothing in the text notifies anyone.
    "m.mentions": { user_ids: mention ? [mention.id] : [] },
  };
}

export const inThread = (thread?: string) =>
  thread && {
    "m.relates_to": {
      rel_type: "m.thread",
      event_id: thread,
      is_falling_back: true,
      "m.in_reply_to": { event_id: thread },
    },
  };
