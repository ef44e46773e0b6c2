import { fenced, type Json, type Place, REFUSAL, Room, SECRET, type Shown, upload, within } from "./peer.js";
import { type Service, startService, status } from "./service.js";

const BOT = { id: 9000, is_bot: true, first_name: "Bot", username: "sentry_bot" };
const TOPIC = 77;

function shown({ text, parse_mode, entities = [], reply_markup, message_thread_id }: Json): Shown {
  if (parse_mode) throw new Error("the text would be read as markup");
  within(text.length, 4096);
  const buttons = (reply_markup?.inline_keyboard ?? [])
    .flat()
    .map((key: Json) => ({ label: key.text, value: key.callback_data }));
  for (const { value } of buttons) within(Buffer.byteLength(value), 64);
  let rest = text;
  for (const { type, offset, length } of entities.toReversed()) {
    if (offset + length > text.length || length < 1) throw new Error("can't parse entities");
    if (type !== "pre" && type !== "text_link") continue;
    const inner = type === "pre" ? fenced(rest.slice(offset, offset + length)) : "";
    rest = rest.slice(0, offset) + inner + rest.slice(offset + length);
  }
  const pinged = entities.flatMap(({ url }: Json) => url?.split("tg://user?id=")[1] ?? []);
  const bold = entities.flatMap(({ type, offset, length }: Json) =>
    type === "bold" ? text.slice(offset, offset + length) : [],
  );
  return { text: rest.trim(), bold, buttons, pinged, inThread: message_thread_id === TOPIC };
}

/** grammy writes its forms without the quotes that the platform's parser wants. */
function uploaded(bytes: Buffer) {
  const form = bytes.toString("latin1");
  const [, name = "", content = ""] = /filename=(.*)\r\n.*\r\n\r\n([\s\S]*)\r\n--/.exec(form) ?? [];
  return {
    chat: /name="chat_id"\r\n\r\n(.*)/.exec(form)?.[1],
    file: { name, bytes: Buffer.from(content, "latin1") },
  };
}

export async function startTelegram() {
  const room = new Room({ ann: "1001", bob: "1002", group: "-5005" });
  const updates: object[] = [];
  let confirmed = 0;
  const ok = (result: unknown) => ({ ok: true, result });
  const failed = (error_code: number, description: string, parameters?: object) =>
    status(error_code, { ok: false, error_code, description, parameters });

  const service: Service = await startService({
    rawForms: true,
    async http({ path, body, bytes, news }) {
      if (path.startsWith(`/file/bot${SECRET}/`))
        return new Response(service.file(path.split("/").at(-1)).bytes);
      const method = path.split(`/bot${SECRET}/`)[1];
      if (!method) return failed(401, "Unauthorized");
      if (method === "getMe") return ok(BOT);
      if (method === "getFile") return ok({ file_path: `photos/${body.file_id}` });
      if (method === "answerCallbackQuery") return ok(true);
      if (method === "sendChatAction" && body.action === "typing")
        return ok(room.typing.push(room.placeOf(body.chat_id)));
      if (method === "getUpdates") {
        confirmed = body.offset ?? confirmed;
        if (body.timeout && updates.length <= confirmed) await news();
        return ok(updates.slice(confirmed));
      }
      const fault = room.faults.shift();
      if (fault)
        return fault === "rate"
          ? failed(429, "Too Many Requests", { retry_after: 0.05 })
          : failed(403, REFUSAL);
      if (method === "editMessageText") return ok(room.edit(body.message_id, shown(body)));
      if (method === "sendMessage") return ok({ message_id: Number(room.post(body.chat_id, shown(body))) });
      const { chat, file } = uploaded(bytes);
      const picture = method === "sendPhoto";
      // A PNG's width and height are at these places.
      if (
        picture &&
        file.bytes.includes("IHDR") &&
        file.bytes.readUInt32BE(16) + file.bytes.readUInt32BE(20) > 10_000
      )
        return failed(400, "Bad Request: PHOTO_INVALID_DIMENSIONS");
      return /^send(Photo|Document)$/.test(method)
        ? ok({ message_id: room.post(chat, upload(file, picture, { picture: 10, file: 50 })) })
        : undefined;
    },
  });

  const chat = (place: Place) => ({
    id: Number(room.ids[place]),
    type: place === "group" ? "supergroup" : "private",
  });
  // Everyone takes Ann's id as their name.
  const user = (place: Place) => ({
    id: Number(room.ids[place]),
    first_name: room.ids.ann,
    username: room.ids.ann,
  });
  const update = (fields: object) => {
    updates.push({ update_id: updates.length, ...fields });
    service.announce();
  };
  return room.peer({
    ...service,
    update,
    config: { enabled: true, token: SECRET, apiRoot: service.url },
    wrongCredentials: { token: "wrong-secret" },
    deliver: ({ number, from, text, group, mention, thread, image }) =>
      update({
        message: {
          message_id: number,
          from: user(from),
          chat: chat(group ? "group" : from),
          [image ? "caption" : "text"]: mention ? `@${BOT.username} ${text}` : text,
          photo: image && [{ file_id: "thumbnail" }, { file_id: service.store({ name: "", bytes: image }) }],
          ...(thread && { is_topic_message: true, message_thread_id: TOPIC }),
        },
      }),
    click: (post, data, from, number) =>
      update({
        callback_query: {
          id: String(number),
          from: user(from),
          data,
          message: { message_id: Number(post.id), chat: chat(post.to) },
        },
      }),
  });
}
