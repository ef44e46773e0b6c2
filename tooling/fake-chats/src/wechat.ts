import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { boldIn, type Json, REFUSAL, Room, SECRET, type Shown, seen, within } from "./peer.js";
import { type Service, startService, status } from "./service.js";

export async function startWeChat() {
  const room = new Room({ ann: "o1001@im.wechat", bob: "o1002@im.wechat", group: "" });
  const messages: object[] = [];
  /** What the coming polls of a QR login are told. After these, it is confirmed. */
  const loginSteps: string[] = [];

  /** How many more messages each person may be sent before they write again. */
  const allowance = new Map<string, number>();
  const account = { stale: false };

  function shown({ text_item, image_item, file_item = image_item }: Json): Shown {
    if (text_item) {
      within(text_item.text.length, 1800);
      return {
        bold: boldIn(text_item.text),
        text: seen(
          text_item.text.replace(/\]\([^)]*\)|```\w+/g, (found: string) => (found[0] === "`" ? "```" : "")),
        ),
      };
    }
    const { aes_key, encrypt_query_param } = file_item.media;
    const decipher = createDecipheriv("aes-128-ecb", Buffer.from(atob(aes_key), "hex"), null);
    const bytes = Buffer.concat([decipher.update(service.file(encrypt_query_param).bytes), decipher.final()]);
    return { file: { name: file_item.file_name, bytes } };
  }

  const service: Service = await startService({
    async http({ path, query, headers, body, bytes, news }) {
      if (path === "/cdn/upload")
        return new Response("", { headers: { "x-encrypted-param": service.store({ name: "", bytes }) } });
      if (path === "/cdn/download")
        return new Response(service.file(query.get("encrypted_query_param")).bytes);
      if (path === "/ilink/bot/get_bot_qrcode")
        return { qrcode: "q", qrcode_img_content: `${service.url}/qr` };
      if (path === "/ilink/bot/get_qrcode_status") {
        if (loginSteps[0] === "need_verifycode" && query.get("verify_code") !== "42")
          return { status: loginSteps[0] };
        loginSteps.shift();
        return loginSteps[0]
          ? { status: loginSteps[0] }
          : { status: "confirmed", bot_token: SECRET, baseurl: service.url };
      }
      if (account.stale || headers.authorization !== `Bearer ${SECRET}`)
        return { errcode: -14, errmsg: "session timeout" };
      if (path === "/ilink/bot/msg/notifystart") return { ret: -1, errmsg: REFUSAL };
      if (path === "/ilink/bot/getconfig")
        return { ret: 0, typing_ticket: `ticket of ${body.ilink_user_id}` };
      if (path === "/ilink/bot/sendtyping") {
        if (body.typing_ticket !== `ticket of ${body.ilink_user_id}`) return { ret: -1 };
        if (body.status === 1) room.typing.push(room.placeOf(body.ilink_user_id));
        return { ret: 0 };
      }
      if (path === "/ilink/bot/getuploadurl") return { upload_param: "p" };
      if (path === "/ilink/bot/getupdates") {
        const cursor = Number(body.get_updates_buf);
        if (messages.length <= cursor) await news();
        return { ret: 0, msgs: messages.slice(cursor), get_updates_buf: String(messages.length) };
      }
      const fault = room.faults.shift();
      if (fault) return fault === "rate" ? status(429, {}) : { ret: -1, errmsg: REFUSAL };
      const { to_user_id: to, context_token, item_list } = body.msg;
      if (context_token !== `context of ${to}`) return { ret: -3, errmsg: "no context token" };
      const left = allowance.get(to) ?? 0;
      if (left === 0) return { ret: -2 };
      allowance.set(to, left - 1);
      return { ret: 0, message_id: room.post(to, shown(item_list[0])) };
    },
  });

  function imageItem(bytes: Buffer) {
    const key = randomBytes(16);
    const cipher = createCipheriv("aes-128-ecb", key, null);
    const stored = service.store({ name: "", bytes: Buffer.concat([cipher.update(bytes), cipher.final()]) });
    return {
      type: 2,
      image_item: { media: { encrypt_query_param: stored, aes_key: key.toString("base64") } },
    };
  }
  return room.peer({
    ...service,
    loginSteps,
    allowance,
    account,
    config: { enabled: true, token: SECRET, baseUrl: service.url, cdnBaseUrl: `${service.url}/cdn` },
    wrongCredentials: { token: "wrong-secret" },
    deliver({ number, from, text, image }) {
      allowance.set(room.ids[from], 10);
      messages.push({
        message_id: 7e18,
        seq: number,
        message_type: 1,
        from_user_id: room.ids[from],
        context_token: `context of ${room.ids[from]}`,
        item_list: [{ type: 1, text_item: { text } }, ...(image ? [imageItem(image)] : [])],
      });
      service.announce();
    },
  });
}
