import { gateway } from "./gateway.js";
import {
  afterMarkdown,
  boldIn,
  type Json,
  type Person,
  type Place,
  REFUSAL,
  Room,
  SECRET,
  type Shown,
  within,
} from "./peer.js";
import { type Service, startService, status } from "./service.js";

const BOT = "900000000000000001";
const CHANNELS: Record<Place, string> = {
  ann: "300000000000000001",
  bob: "300000000000000002",
  group: "500000000000000005",
};
const THREAD = "500000000000000077";

function shown({ content, allowed_mentions: allowed, components = [] }: Json): Shown {
  within(content.length, 2000);
  const users = [...content.matchAll(/(?<!\\)<@(\d+)>/g)]
    .map(([, id]) => id)
    .filter((id) => allowed?.users.includes(id) ?? true);
  const everyone = /@(everyone|here)/.test(content) && (allowed?.parse.includes("everyone") ?? true);
  return {
    text: afterMarkdown(content.replace(/(?<!\\)<@\d+>/g, "")).trim(),
    bold: boldIn(content),
    pinged: everyone ? ["everyone"] : users,
    buttons: components
      .flatMap((row: Json) => row.components)
      .map((button: Json) => ({ label: button.label, value: button.custom_id })),
  };
}

export async function startDiscord() {
  const room = new Room({ ann: "100000000000000001", bob: "100000000000000002", group: CHANNELS.group });
  const { handlers, dispatch } = gateway(SECRET, () => ({
    user: { id: BOT },
    resume_gateway_url: service.wsUrl,
  }));
  const service: Service = await startService({
    ...handlers,
    http({ method, path, headers, body, file }) {
      if (path.endsWith("/callback")) return new Response(null, { status: 204 });
      if (headers.authorization !== `Bot ${SECRET}`)
        return status(401, { message: "401: Unauthorized", code: 0 });
      if (path === "/v10/gateway/bot")
        return {
          url: service.wsUrl,
          shards: 1,
          session_start_limit: { remaining: 1000, max_concurrency: 1 },
        };
      if (path === "/v10/users/@me/channels") return { id: CHANNELS[room.placeOf(body.recipient_id)] };
      if (method === "POST" && path === `/v10/channels/${CHANNELS.ann}/typing`) {
        room.typing.push("ann");
        return new Response(null, { status: 204 });
      }
      if (file && file.bytes.length > 10 * 2 ** 20)
        return status(413, { message: "Request entity too large", code: 40005 });
      const [, channel, id] = /^\/v10\/channels\/(\d+)\/messages\/?(\d*)$/.exec(path) ?? [];
      const fault = room.faults.shift();
      if (fault === "rate")
        return status(429, { retry_after: 0.05, global: false }, { "retry-after": "0.05" });
      if (fault) return status(403, { message: REFUSAL, code: 50013 });
      if (method === "PATCH") return room.edit(id, shown(body));
      const place = (["ann", "bob"] as const).find((name) => CHANNELS[name] === channel) ?? "group";
      return {
        id: room.post(room.ids[place], file ? { file } : { ...shown(body), inThread: channel === THREAD }),
      };
    },
  });

  const user = (from: Person) => ({ id: room.ids[from], username: room.ids.ann });
  return room.peer({
    ...service,
    config: { enabled: true, token: SECRET, apiRoot: service.url },
    wrongCredentials: { token: "wrong-secret" },
    deliver: ({ number, from, text, group, mention, thread, image }) =>
      dispatch("MESSAGE_CREATE", {
        id: String(number),
        type: 0,
        channel_id: thread ? THREAD : CHANNELS[group ? "group" : from],
        guild_id: group ? "1" : undefined,
        author: user(from),
        content: mention ? `<@${BOT}> ${text}` : text,
        mentions: mention ? [{ id: BOT }] : [],
        attachments: image
          ? [{ filename: "a.png", content_type: "image/png", url: service.urlOf(image) }]
          : [],
      }),
    click: ({ to }, custom_id, from, number) =>
      dispatch("INTERACTION_CREATE", {
        id: String(number),
        type: 3,
        token: "once",
        channel_id: CHANNELS[to],
        data: { custom_id },
        ...(to === "group" ? { guild_id: "1", member: { user: user(from) } } : { user: user(from) }),
      }),
  });
}
