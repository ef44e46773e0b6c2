import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { sha256 } from "@clawsentry/common/crypto";
import { type WebSocket, WebSocketServer } from "ws";
import { readChat, sameAsSender } from "../../common/chat-id.js";
import { untilEnded } from "../../common/connection.js";
import { bufferOf } from "../../common/media.js";
import { watchLiveness } from "../../common/socket.js";
import type { ConfigOf } from "../../config.js";
import type { Address, Listener, OpenChannel } from "../../contract.js";
import { incomingOf } from "./frames.js";

const MAX_FRAME_BYTES = 16 * 1024 * 1024;
const MAX_UNSENT_BYTES = 128 * 1024 * 1024;
const MAX_KEPT_FRAMES = 200;
const FRAMES_A_MINUTE = 600;

/** Looking a token up by its hash tells nothing of it through timing. */

/** A browser cannot set headers, so it offers the subprotocols "bearer" and its token. */
const tokenOf = ({ headers }: IncomingMessage) =>
  /^bearer[ ,]+(\S+)$/i.exec(headers.authorization ?? headers["sec-websocket-protocol"] ?? "")?.[1] ?? "";

interface Member {
  id: string;
  sockets: Set<WebSocket>;
  /** What was sent while they were away. */
  kept: string[];
  minute: { start: number; frames: number };
}

export const websocket: OpenChannel<ConfigOf<"websocket">> = async (
  { host, port, tokens, rooms },
  { warn },
) => {
  const byToken = new Map(
    Object.entries(tokens).map(([id, token]): [string, Member] => [
      sha256(token),
      { id, sockets: new Set(), kept: [], minute: { start: 0, frames: 0 } },
    ]),
  );
  const membersOf = (room: string) => (Object.hasOwn(rooms, room) && rooms[room]) || [];
  const wantsTyping = new WeakSet<WebSocket>();
  let boundPort = port;

  function addressed({ chat, thread }: Address, frame: object) {
    const { group, id } = readChat(chat);
    const members = [...byToken.values()].filter((member) =>
      group ? membersOf(id).includes(member.id) : member.id === id,
    );
    if (members.length === 0) throw new Error(`there is no chat ${JSON.stringify(chat)}`);
    return { members, text: JSON.stringify({ ...frame, room: group ? id : undefined, thread }) };
  }

  function deliver(to: Address, frame: object): void {
    const { members, text } = addressed(to, frame);
    for (const { sockets, kept } of members) {
      const open = [...sockets].filter((socket) => socket.readyState === socket.OPEN);
      if (open.length === 0 && kept.push(text) > MAX_KEPT_FRAMES) kept.shift();
      for (const socket of open)
        socket.bufferedAmount > MAX_UNSENT_BYTES ? socket.terminate() : socket.send(text);
    }
  }

  function serve(socket: WebSocket, member: Member, { message }: Listener): void {
    member.sockets.add(socket);
    watchLiveness(socket);
    socket.on("error", () => socket.terminate()).on("close", () => member.sockets.delete(socket));
    socket.on("message", (data: Buffer) => {
      if (Date.now() - member.minute.start > 60_000) member.minute = { start: Date.now(), frames: 0 };
      const tooMany = ++member.minute.frames > FRAMES_A_MINUTE;
      const read = tooMany
        ? `more than ${FRAMES_A_MINUTE} frames in a minute`
        : incomingOf(data, member.id, membersOf);
      if (typeof read === "string") socket.send(JSON.stringify({ type: "error", error: read }));
      else message(read);
    });
    for (const text of member.kept.splice(0)) socket.send(text);
  }

  return {
    limit: 100_000,
    async listen(listener) {
      const memberOf = (request: IncomingMessage) => byToken.get(sha256(tokenOf(request)));
      const server = new WebSocketServer({
        host,
        port: boundPort,
        maxPayload: MAX_FRAME_BYTES,
        verifyClient: ({ req }: { req: IncomingMessage }) => memberOf(req) !== undefined,
        handleProtocols: () => "bearer",
      });
      try {
        await untilEnded(listener.signal, (end) => {
          server.on("error", end).on("connection", (socket, request) => {
            if (/[?&]typing(?:=true)?(?:&|$)/.test(request.url ?? "")) wantsTyping.add(socket);
            serve(socket, memberOf(request) as Member, listener);
          });
          server.on("listening", () => {
            boundPort = (server.address() as AddressInfo).port;
            if (port === 0) warn(`listening on port ${boundPort}`);
            listener.ready();
          });
        });
      } finally {
        for (const socket of server.clients) socket.terminate();
        server.close();
      }
    },
    takesMarkdown: true,
    async send(to, { text, mention, buttons }) {
      const id = randomUUID();
      deliver(to, { type: "message", id, text, mention: mention?.id, buttons });
      return id;
    },
    edit: async (to, id, { text }) => deliver(to, { type: "edit", id, text }),
    async typing(to, active) {
      const { members, text } = addressed(to, { type: "typing", active });
      for (const socket of members.flatMap(({ sockets }) => [...sockets]))
        if (wantsTyping.has(socket) && socket.bufferedAmount <= MAX_UNSENT_BYTES) socket.send(text);
    },
    sendMedia: async (to, media) =>
      deliver(to, {
        type: "media",
        name: media.name,
        mimeType: media.mimeType,
        data: bufferOf(media).toString("base64"),
      }),
    directChat: sameAsSender,
  };
};
