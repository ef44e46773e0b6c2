import {
  fenced,
  type Json,
  type Place,
  REFUSAL,
  Room,
  SECRET,
  type Shown,
  seen,
  upload,
  within,
} from "./peer.js";
import { type Service, startService, status } from "./service.js";

const THREAD = "om_root";

const varint = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)];
const field = (number: number, bytes: Buffer) =>
  Buffer.concat([Buffer.from([(number << 3) | 2, ...varint(bytes.length)]), bytes]);

/** The protobuf frame of an event: ids, service and method, then headers, then the JSON. */
function frameOf(id: string, event: object): Buffer {
  const headers = Object.entries({ type: "event", message_id: id, sum: "1", seq: "0", trace_id: id }).map(
    ([key, value]) => field(5, Buffer.concat([field(1, Buffer.from(key)), field(2, Buffer.from(value))])),
  );
  return Buffer.concat([
    Buffer.from([8, 0, 16, 0, 24, 1, 32, 1]),
    ...headers,
    field(8, Buffer.from(JSON.stringify(event))),
  ]);
}

export async function startFeishu() {
  const room = new Room({ ann: "ou_1001", bob: "ou_1002", group: "oc_5005" });
  const said = new Map<string, Place>();

  function shown(json: string): Shown {
    within(Buffer.byteLength(json), 30_000);
    const { zh_cn, elements, image_key, file_key } = JSON.parse(json);
    if (image_key ?? file_key)
      return upload(service.file(image_key ?? file_key), Boolean(image_key), { picture: 10, file: 30 });
    const lines: Json[][] = zh_cn?.content ?? [[{ text: elements[0].text.content }]];
    const pieces = lines.flat();
    const styles = pieces.flatMap((piece) => piece.style ?? []);
    if (styles.some((style) => !/^(bold|italic|underline|lineThrough)$/.test(style)))
      throw new Error("no such style");
    const text = lines
      .map((line) =>
        line.map((piece) => (piece.tag === "code_block" ? fenced(piece.text) : (piece.text ?? ""))).join(""),
      )
      .filter(Boolean)
      .join("\n");
    return {
      text: seen(text),
      bold: pieces.flatMap((piece) => (piece.style?.includes("bold") ? piece.text : [])),
      pinged: /<at user_id="all"/.test(text) ? ["everyone"] : pieces.flatMap((piece) => piece.user_id ?? []),
      buttons: (elements?.[1]?.actions ?? []).map((button: Json) => ({
        label: button.text.content,
        value: JSON.stringify(button.value),
      })),
    };
  }

  const service: Service = await startService({
    http({ method, path, query, headers, body, file }) {
      const ok = (data: object) => ({ code: 0, data });
      if (path === "/callback/ws/endpoint") {
        return ok({ URL: `${service.wsUrl}/?device_id=1&service_id=1`, ClientConfig: { PingInterval: 120 } });
      }
      if (path.endsWith("/tenant_access_token/internal")) {
        return body.app_secret === SECRET
          ? { code: 0, tenant_access_token: "t-1", expire: 7200 }
          : { code: 10014, msg: "app secret invalid" };
      }
      if (headers.authorization !== "Bearer t-1") return status(400, { code: 99991663 });
      if (path === "/open-apis/bot/v3/info") return { code: 0, bot: { open_id: "ou_bot" } };
      if (path.includes("/resources/")) return new Response(service.file(path.split("/").at(-1)).bytes);
      if (file) return ok({ [path.endsWith("images") ? "image_key" : "file_key"]: service.store(file) });
      const [, message, reaction] = /\/messages\/(\w+)\/reactions(?:\/(\w+))?$/.exec(path) ?? [];
      if (message) {
        const place = said.get(message);
        if (!place) return status(400, { code: 231003, msg: "the message is not found" });
        if (method === "DELETE")
          return reaction === `r_${message}` && room.marked.delete(message)
            ? ok({})
            : status(400, { code: 231011 });
        if (body.reaction_type.emoji_type !== "Typing") return status(400, { code: 231001 });
        room.marked.add(message);
        room.typing.push(place);
        return ok({ reaction_id: `r_${message}` });
      }
      const fault = room.faults.shift();
      if (fault === "rate") return status(400, { code: 99991400 }, { "x-ogw-ratelimit-reset": "0" });
      if (fault) return status(400, { code: 230002, msg: REFUSAL });
      if (path.endsWith(`/${THREAD}/reply`)) {
        return ok({
          message_id: room.post(room.ids.group, { ...shown(body.content), inThread: body.reply_in_thread }),
        });
      }
      if (method === "POST") {
        const kind = body.receive_id === room.ids.group ? "chat_id" : "open_id";
        return query.get("receive_id_type") === kind
          ? ok({ message_id: room.post(body.receive_id, shown(body.content)) })
          : undefined;
      }
      if ((method === "PATCH") !== body.content.includes('"elements"'))
        throw new Error("PATCH is for cards, and PUT for posts");
      return room.edit(path.split("/").at(-1), shown(body.content)).edits > 20
        ? status(400, { code: 230072 })
        : ok({});
    },
  });

  let frames = 0;
  const push = (event_type: string, event: object) =>
    service.push(
      frameOf(String(++frames), { schema: "2.0", header: { event_id: String(frames), event_type }, event }),
    );
  return room.peer({
    ...service,
    config: { enabled: true, appId: "cli_0123456789abcdef", appSecret: SECRET, apiRoot: service.url },
    wrongCredentials: { appSecret: "wrong-secret" },
    deliver({ number, from, text, group, mention, thread, image }) {
      said.set(`om_${number}`, group ? "group" : from);
      const written = mention ? `@_user_1 ${text}` : text;
      const post = image && {
        title: "",
        content: [
          [{ tag: "text", text: written }],
          [{ tag: "img", image_key: service.store({ name: "", bytes: image }) }],
        ],
      };
      push("im.message.receive_v1", {
        sender: { sender_id: { open_id: room.ids[from] }, sender_type: "user" },
        message: {
          message_id: `om_${number}`,
          chat_id: group ? room.ids.group : `oc_${from}`,
          chat_type: group ? "group" : "p2p",
          message_type: post ? "post" : "text",
          content: JSON.stringify(post ?? { text: written }),
          mentions: mention ? [{ key: "@_user_1", name: "Bot", id: { open_id: "ou_bot" } }] : undefined,
          ...(thread && { thread_id: "omt_1", root_id: THREAD }),
        },
      });
    },
    click: (_, value, from) =>
      push("card.action.trigger", {
        operator: { open_id: room.ids[from] },
        action: { value: JSON.parse(value) },
      }),
  });
}
