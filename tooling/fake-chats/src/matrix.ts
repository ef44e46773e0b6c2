import {
  afterHtml,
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

const BOT = "@bot:example.org";
const ROOMS: Record<Place, string> = {
  ann: "!ann:example.org",
  bob: "!bob:example.org",
  group: "!group:example.org",
};
const LABELS: Record<string, string> = { "✅": "Allow once", "🔁": "Allow for the session", "❌": "Deny" };

function shown(content: Json): Shown {
  if (content.msgtype === "m.notice") return { text: content.body };
  const mentions = content["m.mentions"];
  const everyone = mentions ? mentions.room : content.body.includes("@room");
  return {
    ...afterHtml(content.formatted_body.replace(/^<a href="https:\/\/matrix.to.*?<\/a><br>/, "")),
    pinged: everyone ? ["everyone"] : mentions.user_ids,
    inThread: content["m.relates_to"]?.event_id === "$root",
  };
}

export async function startMatrix() {
  const room = new Room({ ann: "@ann:example.org", bob: "@bob:example.org", group: ROOMS.group });
  const placeOf = (id?: string) => (["ann", "bob"] as const).find((name) => ROOMS[name] === id) ?? "group";
  const log: { id: string; event: object }[] = [];
  const invitations: Record<string, object> = {};
  const joined: string[] = [];

  /** Each entry fails one count of a room's members. */
  const outages: true[] = [];

  function send(id: string | undefined, type: string, content: Json) {
    const { rel_type, event_id, key } = content["m.relates_to"] ?? {};
    if (type === "m.reaction")
      return room.posts
        .find((post) => post.id === event_id)
        ?.buttons.push({ label: LABELS[key] ?? key, value: key });
    if (rel_type === "m.replace") return room.edit(event_id, shown(content["m.new_content"])).id;
    return room.post(
      room.ids[placeOf(id)],
      content.url ? { file: service.file(content.url.split("/").at(-1)) } : shown(content),
    );
  }

  const service: Service = await startService({
    async http({ path, query, headers, body, bytes, news }) {
      if (headers.authorization !== `Bearer ${SECRET}`) return status(401, { errcode: "M_UNKNOWN_TOKEN" });
      if (path === "/_matrix/client/v3/account/whoami") return { user_id: BOT };
      if (path === "/_matrix/client/v3/createRoom") return { room_id: ROOMS[room.placeOf(body.invite[0])] };
      if (path === "/_matrix/media/v3/upload")
        return {
          content_uri: `mxc://example.org/${service.store({ name: query.get("filename") ?? "", bytes })}`,
        };
      if (path.startsWith("/_matrix/client/v1/media/download/example.org/"))
        return new Response(service.file(path.split("/").at(-1)).bytes);
      if (path === "/_matrix/client/v3/sync") {
        const since = Number(query.get("since"));
        if (query.get("timeout") !== "0" && log.length <= since) await news();
        const fresh = log.slice(since);
        const join = fresh.map(({ id }) => [
          id,
          { timeline: { events: fresh.filter((entry) => entry.id === id).map(({ event }) => event) } },
        ]);
        return {
          next_batch: String(log.length),
          rooms: { join: Object.fromEntries(join), invite: query.has("since") ? {} : invitations },
        };
      }
      const [, id = "", action, type = ""] =
        /^\/_matrix\/client\/v3\/rooms\/([^/]+)\/(\w+)\/?([^/]*)/.exec(path) ?? [];
      if (action === "join") return { room_id: joined.push(id) };
      if (action === "typing" && type === BOT) return { count: body.typing && room.typing.push(placeOf(id)) };
      if (action === "joined_members" && outages.shift()) return status(502, { errcode: "M_UNKNOWN" });
      if (action === "joined_members")
        return { joined: { [BOT]: {}, one: {}, ...(id === ROOMS.group && { another: {} }) } };
      const fault = room.faults.shift();
      if (fault === "rate") return status(429, { errcode: "M_LIMIT_EXCEEDED", retry_after_ms: 50 });
      if (fault) return status(403, { errcode: "M_FORBIDDEN", error: REFUSAL });
      within(bytes.length, 65_000);
      return { event_id: send(id, type, body) };
    },
  });

  const event = (place: Place, from: Person, id: string, type: string, content: object) => {
    log.push({ id: ROOMS[place], event: { type, event_id: id, sender: room.ids[from], content } });
    service.announce();
  };
  return room.peer({
    ...service,
    event,
    joined,
    outages,
    /** Before the bot first connects. */
    invite(id: string, from: Person) {
      invitations[id] = {
        invite_state: { events: [{ sender: room.ids[from], state_key: BOT, content: {} }] },
      };
    },
    config: { enabled: true, homeserver: service.url, accessToken: SECRET },
    wrongCredentials: { accessToken: "wrong-secret" },
    deliver: ({ number, from, text, group, mention, thread, image }) =>
      event(group ? "group" : from, from, `$${number}`, "m.room.message", {
        msgtype: image ? "m.image" : "m.text",
        body: mention ? `Bot: ${text}` : text,
        "m.mentions": { user_ids: mention ? [BOT] : [] },
        ...(thread && { "m.relates_to": { rel_type: "m.thread", event_id: "$root" } }),
        ...(image && {
          filename: "a.png",
          url: `mxc://example.org/${service.store({ name: "", bytes: image })}`,
        }),
      }),
    click: ({ to, id }, key, from, number) =>
      event(to, from, `$${number}`, "m.reaction", {
        "m.relates_to": { rel_type: "m.annotation", event_id: id, key },
      }),
  });
}
