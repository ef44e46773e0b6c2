import { gateway } from "./gateway.js";
import { boldIn, REFUSAL, Room, SECRET, seen, within } from "./peer.js";
import { type Service, startService, status } from "./service.js";

export async function startQq() {
  const room = new Room({ ann: "A1001", bob: "B1002", group: "group:G5005" });
  const { handlers, dispatch } = gateway("QQBot t-1", () => ({}));
  const authors = new Map<string, string>();
  const replies: { msg_id?: string; msg_seq?: number }[] = [];
  /** Messages that can no longer be replied to, with the code that says so. */
  const expired = new Map<string, number>();
  const allowed = { markdown: true };
  const token = { stale: false };
  const service: Service = await startService({
    ...handlers,
    http({ path, headers, body }) {
      if (path === "/token") {
        token.stale = false;
        return body.clientSecret === SECRET
          ? { access_token: "t-1", expires_in: "7200" }
          : { code: 100016, message: "invalid appid or secret" };
      }
      if (headers.authorization !== "QQBot t-1") return status(401, { code: 11244 });
      if (token.stale) return status(500, { code: 11244, message: "token not exist or expire" });
      if (path === "/gateway") return { url: service.wsUrl };
      const [, kind, id, what] = /^\/v2\/(users|groups)\/(\w+)\/(files|messages)$/.exec(path) ?? [];
      if (what === "files")
        return {
          file_info: service.store({ name: body.file_name, bytes: Buffer.from(body.file_data, "base64") }),
        };
      const fault = room.faults.shift();
      if (fault)
        return status(
          400,
          fault === "rate"
            ? { code: 22009, message: "msg limit exceed" }
            : { code: 304003, message: REFUSAL },
        );
      const { msg_id, msg_seq, markdown, content = markdown?.content, media } = body;
      if ((body.msg_type === 2) !== Boolean(markdown)) throw new Error("msg_type does not fit the message");
      if (markdown && !allowed.markdown)
        return status(400, { code: 40034012, message: "不允许发送原生 markdown" });
      const spent =
        expired.get(msg_id) ??
        (msg_id && replies.filter((reply) => reply.msg_id === msg_id).length >= 4 && 40034128);
      if (spent) return status(400, { code: spent, message: "the reply is too late, or one too many" });
      if (msg_id && replies.some((reply) => reply.msg_id === msg_id && reply.msg_seq === msg_seq))
        return status(400, { code: 40054005, message: "msg_seq is spent" });
      replies.push({ msg_id, msg_seq });
      if (body.msg_type === 6) {
        const { input_type, input_second } = body.input_notify;
        if (kind !== "users" || input_type !== 1) throw new Error("typing is of type 1, in a direct chat");
        within(input_second, 60);
        room.typing.push(room.placeOf(id));
        return {};
      }
      within(content.length, 2000);
      // A reply in a group mentions the author by itself.
      const author = kind === "groups" && authors.get(msg_id);
      const pinged = /<qqbot-at-everyone|@everyone/.test(content) ? ["everyone"] : author ? [author] : [];
      return {
        id: room.post(
          kind === "groups" ? `group:${id}` : id,
          media
            ? { file: service.file(media.file_info) }
            : { text: seen(content), bold: markdown && boldIn(content), pinged },
        ),
      };
    },
  });

  return room.peer({
    ...service,
    replies,
    expired,
    allowed,
    token,
    config: {
      enabled: true,
      appId: "102000000",
      secret: SECRET,
      apiRoot: service.url,
      tokenUrl: `${service.url}/token`,
    },
    wrongCredentials: { secret: "wrong-secret" },
    deliver({ number, from, text, group, mention, image }) {
      if (group && !mention) return;
      authors.set(`m${number}`, room.ids[from]);
      dispatch(group ? "GROUP_AT_MESSAGE_CREATE" : "C2C_MESSAGE_CREATE", {
        id: `m${number}`,
        content: ` ${text}`,
        author: { [group ? "member_openid" : "user_openid"]: room.ids[from] },
        group_openid: group ? "G5005" : undefined,
        attachments: image && [{ filename: "a.png", content_type: "image/png", url: service.urlOf(image) }],
      });
    },
  });
}
