import { type Json, REFUSAL, Room, SECRET, type Shown } from "./peer.js";
import { startService } from "./service.js";

const BOT = 9000;

function shown(message: Json): Shown {
  if (typeof message === "string") throw new Error("the text would be read for CQ codes");
  const of = (kind: string) =>
    message.filter(({ type }: Json) => type === kind).map(({ data }: Json) => data);
  const [file] = [...of("image"), ...of("file")];
  if (file)
    return { file: { name: file.name, bytes: Buffer.from(file.file.replace("base64://", ""), "base64") } };
  return {
    text: of("text")[0].text.trim(),
    pinged: of("at").map(({ qq }: Json) => (qq === "all" ? "everyone" : qq)),
  };
}

export async function startOneBot() {
  const room = new Room({ ann: "1001", bob: "1002", group: "group:5005" });
  const service = await startService({
    admits: ({ headers }) => headers.authorization === `Bearer ${SECRET}`,
    connected: (send) => send({ post_type: "meta_event", meta_event_type: "lifecycle", self_id: BOT }),
    frame({ action, params, echo }, send) {
      if (action === "get_login_info")
        return send({ status: "ok", retcode: 0, data: { user_id: BOT }, echo });
      if (action === "set_input_status") {
        if (params.event_type === 1) room.typing.push(room.placeOf(params.user_id));
        return send({ status: "ok", retcode: 0, data: {}, echo });
      }
      if (room.faults.shift())
        return send({ status: "failed", retcode: 1200, wording: REFUSAL, data: null, echo });
      const id = room.post(
        action === "send_group_msg" ? `group:${params.group_id}` : params.user_id,
        shown(params.message),
      );
      send({ status: "ok", retcode: 0, data: { message_id: id }, echo });
    },
  });

  return room.peer({
    ...service,
    config: { enabled: true, wsUrl: service.wsUrl, accessToken: SECRET },
    wrongCredentials: { accessToken: "wrong-secret" },
    deliver: ({ number, from, text, group, mention, image }) =>
      service.push({
        post_type: "message",
        message_type: group ? "group" : "private",
        message_id: number,
        self_id: BOT,
        user_id: Number(room.ids[from]),
        group_id: group ? 5005 : undefined,
        sender: { nickname: room.ids.ann },
        message: [
          ...(mention ? [{ type: "at", data: { qq: String(BOT) } }] : []),
          { type: "text", data: { text } },
          ...(image ? [{ type: "image", data: { file: "a.png", url: service.urlOf(image) } }] : []),
        ],
      }),
  });
}
