import { boldIn, type Json, type Place, REFUSAL, Room, SECRET, seen, within } from "./peer.js";
import { type Service, startService, status } from "./service.js";

export async function startDingTalk() {
  const room = new Room({ ann: "1001", bob: "1002", group: "group:cid5005" });
  const said = new Map<string, Place>();
  const text = (content: string) => {
    within(content.length, 4000);
    return { text: seen(content) };
  };
  const markdown = ({ title, text: source }: Json) => {
    if (!title) throw new Error("a Markdown message needs a title");
    return { ...text(source.replace(/\]\([^)]*\)/g, "")), bold: boldIn(source) };
  };
  const service: Service = await startService({
    admits: ({ url }) => url === "/connect?ticket=once",
    http({ path, query, headers, body, file }) {
      if (path === "/v1.0/gateway/connections/open") {
        return body.clientSecret === SECRET
          ? { endpoint: `${service.wsUrl}/connect`, ticket: "once" }
          : status(401, { code: "authFailed" });
      }
      if (path === "/v1.0/oauth2/accessToken")
        return body.appSecret === SECRET ? { accessToken: "t-1", expireIn: 7200 } : undefined;
      if (path === "/robot/sendBySession") {
        const fault = room.faults.shift();
        if (fault)
          return fault === "rate"
            ? { errcode: 130101, errmsg: "send too fast" }
            : { errcode: 300001, errmsg: REFUSAL };
        room.post(query.get("session"), {
          ...(body.msgtype === "markdown" ? markdown(body.markdown) : text(body.text.content)),
          pinged: body.at.isAtAll ? ["everyone"] : body.at.atUserIds,
        });
        return { errcode: 0 };
      }
      if ((headers["x-acs-dingtalk-access-token"] ?? query.get("access_token")) !== "t-1")
        return status(400, { code: "InvalidAuthentication" });
      if (file) return { errcode: 0, media_id: service.store(file) };
      if (path === "/v1.0/robot/messageFiles/download") return { downloadUrl: body.downloadCode };
      if (/^\/v1\.0\/robot\/emotion\/(reply|recall)$/.test(path)) {
        const place = said.get(`${body.openConversationId} ${body.openMsgId}`);
        if (!place || body.robotCode !== "ding1" || body.emotionType !== 2 || !body.textEmotion?.emotionId)
          return status(400, { code: "invalidParameter" });
        room.marked[path.endsWith("reply") ? "add" : "delete"](body.openMsgId);
        if (path.endsWith("reply")) room.typing.push(place);
        return { success: true };
      }
      const fault = room.faults.shift();
      if (fault)
        return fault === "rate"
          ? status(400, { code: "send.too.fast" })
          : status(400, { code: "bot.forbidden", message: REFUSAL });
      const parameters = JSON.parse(body.msgParam);
      const { content, photoURL, mediaId = photoURL } = parameters;
      const to =
        path === "/v1.0/robot/groupMessages/send" ? `group:${body.openConversationId}` : body.userIds[0];
      if (body.msgKey === "sampleMarkdown") return { processQueryKey: room.post(to, markdown(parameters)) };
      return {
        processQueryKey: room.post(
          to,
          body.msgKey === "sampleText" ? text(content) : { file: service.file(mediaId) },
        ),
      };
    },
  });

  const robotMessage = (data: object) =>
    service.push({
      type: "CALLBACK",
      headers: { topic: "/v1.0/im/bot/messages/get", messageId: "m" },
      data: JSON.stringify(data),
    });
  return room.peer({
    ...service,
    robotMessage,
    config: {
      enabled: true,
      clientId: "ding1",
      clientSecret: SECRET,
      apiRoot: service.url,
      uploadRoot: service.url,
    },
    wrongCredentials: { clientSecret: "wrong-secret" },
    deliver({ number, from, text: content, group, mention, image }) {
      if (group && !mention) return;
      said.set(`cid${group ? 5005 : from} msg${number}`, group ? "group" : from);
      robotMessage({
        msgId: `msg${number}`,
        conversationId: group ? "cid5005" : `cid${from}`,
        conversationType: group ? "2" : "1",
        chatbotCorpId: "corp",
        senderCorpId: "corp",
        senderStaffId: room.ids[from],
        senderId: `$:${from}`,
        senderNick: room.ids.ann,
        sessionWebhook: `${service.url}/robot/sendBySession?session=${room.ids[group ? "group" : from]}`,
        sessionWebhookExpiredTime: Date.now() + 3_600_000,
        ...(image
          ? {
              msgtype: "richText",
              content: {
                richText: [{ text: content }, { type: "picture", downloadCode: service.urlOf(image) }],
              },
            }
          : { msgtype: "text", text: { content: ` ${content}` } }),
      });
    },
  });
}
