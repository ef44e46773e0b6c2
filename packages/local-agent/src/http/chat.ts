import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { messageOf } from "@clawsentry/common";
import { eventStream } from "@clawsentry/common/events";
import { Hono } from "hono";
import * as v from "valibot";
import { IMAGE_TYPE, MAX_IMAGE_BYTES, withFiles } from "../attachments.js";
import type { LocalAgent } from "../local-agent.js";
import { readBytes } from "../tools/files.js";
import type { Incoming, Origin, Outlet } from "../types.js";
import type { Sent } from "./chat-file.js";
import { asSaid, ChatFolder } from "./chat-folder.js";
import { ChatLog } from "./chat-log.js";
import type { ChatEntry, ChatList } from "./chat-wire.js";
import { failure, readJson } from "./replies.js";

const CHANNEL = "dashboard";
const NAME = /^[a-z0-9-]{1,60}$/;
const SHOWN_ENTRIES = 300;

const retrySchema = v.object({ id: v.string() });
const messageSchema = v.object({
  text: v.string(),
  files: v.optional(v.array(v.object({ name: v.string(), mimeType: v.string(), base64: v.string() })), []),
});

const originOf = (chatId: string): Origin => ({
  channel: CHANNEL,
  chatId,
  sessionKey: `${CHANNEL}:${chatId}`,
  principal: `${CHANNEL}:operator`,
  operator: true,
});

/** The routes behind the dashboard's chat page. Only a gateway calls them, for its operator. */
export function chatRoutes(agent: LocalAgent) {
  const logs = new Map<string, ChatLog>();
  const folder = new ChatFolder(join(agent.setup.privateDir, "chats"));
  /** The messages whose turn is running or queued. */
  const answering = new Set<string>();
  function logOf(name: string): ChatLog {
    const log = logs.get(name) ?? new ChatLog(folder.logOf(name), agent);
    logs.set(name, log);
    return log;
  }
  /** Once the turn that is ending has left the list of running work. */
  const tellBusy = (name: string) =>
    setImmediate(() => logOf(name).tell({ type: "busy", busy: agent.busy(originOf(name).sessionKey) }));
  function outletOf({ chatId }: Origin): Outlet {
    const { outlet } = logOf(chatId);
    const thenTell = (end: (text: string) => unknown) => (text: string) => [end(text), tellBusy(chatId)];
    tellBusy(chatId);
    return { ...outlet, reply: thenTell(outlet.reply), fail: thenTell(outlet.fail) };
  }
  agent.outlets.set(CHANNEL, outletOf);

  /** Under the entry's id, a second try resumes its turn, and the model reads the message once. */
  async function answer(
    chat: string,
    entry: ChatEntry & { kind: "user" },
    said: Pick<Incoming, "text" | "images">,
  ) {
    const origin = originOf(chat);
    const { id } = entry;
    answering.add(id);
    const { ok } = await agent.handle({
      ...said,
      id,
      keepUnanswered: true,
      origin,
      outlet: outletOf(origin),
    });
    answering.delete(id);
    if (!ok) logOf(chat).update({ ...entry, unanswered: true });
    tellBusy(chat);
  }

  const app = new Hono<{ Variables: { chat: string } }>();
  app.get("/chats", async (context) =>
    context.json({ model: agent.model.id, ...(await folder.list()) } satisfies ChatList),
  );
  app.use(async (context, next) => {
    const chat = context.req.query("chat") ?? "";
    if (!NAME.test(chat))
      return failure(400, "A chat's name has up to 60 small letters, digits and hyphens.");
    context.set("chat", chat);
    return next();
  });
  app.get("/events", ({ var: { chat }, req }) => {
    const log = logOf(chat);
    const limit = Math.max(SHOWN_ENTRIES, Number(req.query("limit")) || 0);
    const events = eventStream(() => log.readers.delete(events.send));
    const busy = agent.busy(originOf(chat).sessionKey);
    events.send({ type: "snapshot", ...log.snapshot(limit, busy), busy });
    log.readers.add(events.send);
    return events.response;
  });
  app.post("/messages", async (context) => {
    const message = await readJson(context, messageSchema);
    if (message instanceof Response) return message;
    const { chat } = context.var;
    const origin = originOf(chat);
    const files = message.files.map((file) => ({ ...file, read: () => Buffer.from(file.base64, "base64") }));
    const said = await withFiles(agent.setup.workspace, origin.sessionKey, message.text, files).catch(
      messageOf,
    );
    if (typeof said === "string") return failure(400, said);
    if (!said.text.trim()) return failure(400, "The message is empty.");
    const sent: Sent = { text: said.text, images: [] };
    const pictures = [];
    for (const { name, mimeType, read } of files.filter(({ mimeType }) => IMAGE_TYPE.test(mimeType))) {
      const bytes = read();
      const path = await folder.keepImage(bytes);
      pictures.push({ name, mimeType, path });
      if (bytes.length <= MAX_IMAGE_BYTES) sent.images.push({ mediaType: mimeType, path });
    }
    const log = logOf(chat);
    for (const { path, ...picture } of pictures)
      log.put({ id: randomUUID(), kind: "media", ...picture, own: true }, { path });
    const named = files.flatMap(({ name, mimeType }) => (IMAGE_TYPE.test(mimeType) ? [] : `[${name}]`));
    const text = [message.text, ...named].filter(Boolean).join("\n") || said.text;
    const entry = { id: randomUUID(), kind: "user", text } as const;
    log.put(entry, files.length > 0 ? { sent } : undefined);
    void answer(chat, entry, said);
    return context.json({}, 202);
  });
  app.post("/retry", async (context) => {
    const asked = await readJson(context, retrySchema);
    if (asked instanceof Response) return asked;
    const { chat } = context.var;
    const { entry, sent } = logOf(chat).find(asked.id) ?? {};
    if (entry?.kind !== "user") return failure(404, "There is no such message.");
    const said = await asSaid(sent ?? { text: entry.text, images: [] }).catch(() => undefined);
    if (!said) return failure(404, "That message's images are no longer there.");
    if (answering.has(entry.id)) return context.json({}, 202);
    logOf(chat).update(entry);
    void answer(chat, entry, said);
    return context.json({}, 202);
  });
  app.post("/stop", (context) => {
    const { chat } = context.var;
    const stopped = agent.stop(originOf(chat).sessionKey);
    tellBusy(chat);
    return context.json({ stopped });
  });
  app.get("/media/:id", async ({ var: { chat }, req }) => {
    const path = logOf(chat).find(req.param("id"))?.path;
    const bytes = path && (await readBytes(path).catch(() => undefined));
    if (!bytes) return failure(404, "That file is no longer there.");
    return new Response(bytes, { headers: { "content-type": "application/octet-stream" } });
  });
  return app;
}
