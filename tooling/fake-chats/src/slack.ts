import { fenced, type Json, type Place, REFUSAL, Room, SECRET, type Shown, within } from "./peer.js";
import { type Service, startService, status } from "./service.js";

const TEAM = "T1";
const THREAD = "1700000000.000077";

function shown({ text, blocks, thread_ts }: Json): Shown {
  const [rich, actions] = JSON.parse(blocks);
  const pinged = /<!(channel|here|everyone)>/.test(text) ? ["everyone"] : [];
  const bold: string[] = [];
  const lines = rich.elements.flatMap(({ type, elements }: Json) => {
    for (const element of elements) {
      if (element.type === "user") pinged.push(element.user_id);
      else within(element.text.length, 3000);
      if (element.style?.bold) bold.push(element.text);
    }
    const words = elements.map((element: Json) => element.text ?? "").join("");
    return type === "rich_text_preformatted" ? fenced(words) : words || [];
  });
  const buttons = (actions?.elements ?? []).map((button: Json) => ({
    label: button.text.text,
    value: button.value,
  }));
  return { text: lines.join("\n"), bold, pinged, buttons, inThread: thread_ts === THREAD };
}

export async function startSlack() {
  const room = new Room({ ann: "U1001", bob: "U1002", group: "C5005" });
  const channelOf = (place: Place) => room.ids[place].replace("U", "D");
  const personIn = (channel: string) => channel.replace("D", "U");
  const said = new Set<string>();
  let upload = { name: "", bytes: Buffer.alloc(0) as Buffer };
  const service: Service = await startService({
    connected: (send) => send({ type: "hello" }),
    http({ path, headers, body, file }) {
      const token = path === "/apps.connections.open" ? `xapp-${SECRET}` : `xoxb-${SECRET}`;
      if (path === "/upload") upload = { ...upload, bytes: file?.bytes as Buffer };
      else if (headers.authorization !== `Bearer ${token}`) return { ok: false, error: "invalid_auth" };
      if (path.startsWith("/private/")) return new Response(service.file(path.slice(9)).bytes);
      if (path === "/upload") return new Response("OK");
      if (path === "/auth.test") return { ok: true, user_id: "U9000", team_id: TEAM };
      if (path === "/apps.connections.open") return { ok: true, url: service.wsUrl };
      if (path === "/conversations.open")
        return { ok: true, channel: { id: channelOf(room.placeOf(body.users)) } };
      if (path === "/reactions.add" || path === "/reactions.remove") {
        const message = `${body.channel} ${body.timestamp}`;
        if (!said.has(message)) return { ok: false, error: "message_not_found" };
        if (body.name !== "eyes") return { ok: false, error: "invalid_name" };
        if (path === "/reactions.remove")
          return room.marked.delete(message) ? { ok: true } : { ok: false, error: "no_reaction" };
        if (room.marked.has(message)) return { ok: false, error: "already_reacted" };
        room.marked.add(message);
        room.typing.push(room.placeOf(personIn(body.channel)));
        return { ok: true };
      }
      if (path === "/assistant.threads.setStatus") {
        if (body.thread_ts !== THREAD) return { ok: false, error: "invalid_thread_ts" };
        if (body.status === undefined) return { ok: false, error: "invalid_arguments" };
        room.marked[body.status ? "add" : "delete"](THREAD);
        if (body.status) room.typing.push(room.placeOf(personIn(body.channel_id)));
        return { ok: true };
      }
      const fault = room.faults.shift();
      if (fault === "rate") return status(429, { ok: false, error: "ratelimited" }, { "retry-after": "0" });
      if (fault) return { ok: false, error: REFUSAL };
      if (path === "/chat.postMessage")
        return { ok: true, ts: room.post(personIn(body.channel), shown(body)) };
      if (path === "/chat.update") return { ok: true, ts: room.edit(body.ts, shown(body)).id };
      if (path === "/files.completeUploadExternal")
        return { ok: true, files: [room.post(personIn(body.channel_id), { file: upload })] };
      upload.name = body.filename;
      return path === "/files.getUploadURLExternal"
        ? { ok: true, file_id: "F1", upload_url: `${service.url}/upload` }
        : undefined;
    },
  });

  const event = (fields: object) =>
    service.push({
      type: "events_api",
      envelope_id: "e",
      payload: { team_id: TEAM, event: { type: "message", team: TEAM, ...fields } },
    });
  return room.peer({
    ...service,
    event,
    config: { enabled: true, botToken: `xoxb-${SECRET}`, appToken: `xapp-${SECRET}`, apiRoot: service.url },
    wrongCredentials: { appToken: "wrong-secret" },
    deliver({ number, from, text, group, mention, thread, image }) {
      const fields = {
        user: room.ids[from],
        channel: channelOf(group ? "group" : from),
        ts: `1700000001.${number}`,
        thread_ts: thread ? THREAD : undefined,
        text:
          (mention ? "<@U9000> " : "") +
          text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
        files: image && [
          {
            name: "a.png",
            mimetype: "image/png",
            url_private: `${service.url}/private/${service.store({ name: "", bytes: image })}`,
          },
        ],
      };
      said.add(`${fields.channel} ${fields.ts}`);
      event({ ...fields, channel_type: group ? "channel" : "im", subtype: image && "file_share" });
      if (mention) event({ ...fields, type: "app_mention" });
    },
    click: ({ to }, value, from, number) =>
      service.push({
        type: "interactive",
        envelope_id: "e",
        payload: {
          type: "block_actions",
          user: { id: room.ids[from], team_id: TEAM },
          channel: { id: channelOf(to) },
          actions: [{ value, action_ts: String(number) }],
        },
      }),
  });
}
