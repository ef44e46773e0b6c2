import { createCipheriv, randomBytes } from "node:crypto";
import { afterMarkdown, boldIn, type Json, type Person, type Post, REFUSAL, Room, SECRET } from "./peer.js";
import { startService } from "./service.js";

export async function startWeCom() {
  const room = new Room({ ann: "Ann1001", bob: "Bob1002", group: "group:wr5005" });
  let upload = { name: "", chunks: [] as Buffer[] };

  function answer(cmd: string, body: Json): object {
    if (cmd === "aibot_subscribe")
      return body.secret === SECRET ? {} : { errcode: 853000, errmsg: "invalid bot_id or secret" };
    if (cmd === "aibot_upload_media_init" && body.total_size > (body.type === "image" ? 10 : 20) * 2 ** 20)
      return { errcode: 40006, errmsg: "invalid media size" };
    if (cmd === "aibot_upload_media_init") upload = { name: body.filename, chunks: [] };
    if (cmd === "aibot_upload_media_chunk")
      upload.chunks[body.chunk_index] = Buffer.from(body.base64_data, "base64");
    if (cmd !== "aibot_send_msg") return { body: { upload_id: "u", media_id: "m" } };
    const fault = room.faults.shift();
    if (fault)
      return fault === "rate"
        ? { errcode: 846607, errmsg: "frequency limit exceeded" }
        : { errcode: 93001, errmsg: REFUSAL };
    const to = body.chatid.startsWith("wr") ? `group:${body.chatid}` : body.chatid;
    if (body.msgtype === "template_card") {
      (room.posts.at(-1) as Post).buttons = body.template_card.button_list.map(({ text, key }: Json) => ({
        label: text,
        value: key,
      }));
    } else if (body.msgtype === "markdown") {
      const { content } = body.markdown;
      if (Buffer.byteLength(content) > 20_480) return { errcode: 40058, errmsg: "too long" };
      room.post(to, {
        text: afterMarkdown(content),
        bold: boldIn(content),
        pinged: content.includes("<@all>") ? ["everyone"] : [],
      });
    } else
      room.post(to, {
        file: { name: upload.name, bytes: Buffer.concat(upload.chunks) },
        picture: body.msgtype === "image",
      });
    return {};
  }

  const service = await startService({
    frame: ({ cmd, headers, body }, send) => send({ headers, errcode: 0, ...answer(cmd, body) }),
  });

  function encrypted(bytes: Buffer) {
    const key = randomBytes(32);
    const cipher = createCipheriv("aes-256-cbc", key, key.subarray(0, 16));
    return {
      url: service.urlOf(Buffer.concat([cipher.update(bytes), cipher.final()])),
      aeskey: key.toString("base64"),
    };
  }
  const push = (cmd: string, number: number, from: Person, group: boolean | undefined, fields: object) =>
    service.push({
      cmd,
      headers: { req_id: "r" },
      body: {
        msgid: `m${number}`,
        chattype: group ? "group" : "single",
        chatid: group ? "wr5005" : undefined,
        from: { userid: room.ids[from] },
        ...fields,
      },
    });
  return room.peer({
    ...service,
    config: { enabled: true, botId: "bot", secret: SECRET, wsUrl: service.wsUrl },
    wrongCredentials: { secret: "wrong-secret" },
    deliver({ number, from, text, group, mention, image }) {
      if (group && !mention) return;
      const words = { msgtype: "text", text: { content: group ? `@Bot ${text}` : text } };
      const mixed = image && {
        msgtype: "mixed",
        mixed: { msg_item: [words, { msgtype: "image", image: encrypted(image) }] },
      };
      push("aibot_msg_callback", number, from, group, mixed ?? words);
    },
    click: ({ to }, event_key, from, number) =>
      push("aibot_event_callback", number, from, to === "group", {
        msgtype: "event",
        event: { eventtype: "template_card_event", template_card_event: { event_key } },
      }),
  });
}
