import { once } from "node:events";
import { WebSocket } from "ws";
import { type Json, type Person, Room, SECRET } from "./peer.js";

/** Here the bot listens, so the peer is a client for each person. It learns the port from the hub's warning. */
export async function startWebSocketClients() {
  const room = new Room({ ann: "ann", bob: "bob", group: "group:team" });
  const tokens = { ann: `ann-${SECRET}`, bob: `bob-${SECRET}` };
  const sockets = new Map<Person, Promise<WebSocket>>();
  const ids = new Map<string, string>();
  let url = "";

  function show(
    person: Person,
    { type, id, room: name, thread, text, mention, buttons = [], active, ...file }: Json,
  ) {
    // Both get a room's frames.
    if (name && person !== "ann") return;
    const to = name ? room.ids.group : person;
    const shown = {
      text: text?.replace(/```\w+/g, "```"),
      inThread: thread === "topic",
      pinged: mention ? [mention] : [],
      buttons: buttons.map(({ label, reply }: Json) => ({ label, value: reply })),
    };
    if (type === "message") ids.set(id, room.post(to, shown));
    if (type === "typing" && active) room.typing.push(room.placeOf(to));
    if (type === "edit") room.edit(ids.get(id), shown);
    if (type === "media")
      room.post(to, { file: { name: file.name, bytes: Buffer.from(file.data, "base64") } });
  }

  function connect(): void {
    for (const person of ["ann", "bob"] as const) {
      const socket = new WebSocket(person === "ann" ? `${url}/?typing` : url, {
        headers: { authorization: `Bearer ${tokens[person]}` },
      });
      socket.on("error", () => {}).on("message", (data) => show(person, JSON.parse(String(data))));
      sockets.set(
        person,
        once(socket, "open").then(
          () => socket,
          () => socket,
        ),
      );
    }
  }
  const send = async (from: Person, frame: object) => (await sockets.get(from))?.send(JSON.stringify(frame));

  return room.peer({
    config: { enabled: true, port: 0, tokens, rooms: { team: ["ann", "bob"] } },
    url: () => url,
    hear(warning: string) {
      const port = /listening on port (\d+)/.exec(warning)?.[1];
      url = port ? `ws://127.0.0.1:${port}` : url;
      if (port) connect();
    },
    deliver: ({ number, from, text, group, mention, thread, image }) =>
      send(from, {
        id: String(number),
        text,
        mention,
        sender: "ann",
        room: group ? "team" : undefined,
        thread: thread ? "topic" : undefined,
        media: image && [{ name: "a.png", data: image.toString("base64") }],
      }),
    click: ({ to }, text, from) =>
      send(from, { type: "press", text, room: to === "group" ? "team" : undefined }),
    async close() {
      for (const socket of sockets.values()) (await socket).terminate();
    },
  });
}
