import { readChat, sameAsSender } from "../../common/chat-id.js";
import { download, TIMEOUT_MS } from "../../common/http.js";
import { bufferOf, isPicture } from "../../common/media.js";
import { type Peer, runSocket } from "../../common/socket.js";
import type { ConfigOf } from "../../config.js";
import { type OpenChannel, SetupError } from "../../contract.js";
import { incomingOf, type MessageEvent, type Segment } from "./messages.js";

/** NapCat accepts the socket first, and then refuses the token with this. */
const FORBIDDEN = 1403;

interface Response {
  echo?: string;
  status?: string;
  retcode?: number;
  wording?: string;
  data?: { url?: string; base64?: string } | null;
}

/** OneBot 11 over a forward WebSocket, as NapCat and SnowLuma serve it. */
export const onebot: OpenChannel<ConfigOf<"onebot">> = async ({ wsUrl, accessToken }) => {
  const waiting = new Map<string, (response: Response) => void>();
  let server: Peer | undefined;
  let actions = 0;

  async function act(action: string, params: object) {
    const echo = String(++actions);
    const response = await new Promise<Response>((resolve) => {
      if (!server) return resolve({ wording: "not connected" });
      setTimeout(() => waiting.get(echo)?.({ wording: "no answer in 60 seconds" }), TIMEOUT_MS).unref();
      waiting.set(echo, resolve);
      server.send({ action, params, echo });
    });
    waiting.delete(echo);
    if (response.status === "ok" || response.status === "async") return response.data;
    throw new Error(
      `${response.wording || `${action} failed`}${response.retcode ? ` (code ${response.retcode})` : ""}`,
    );
  }

  async function readFile({ url, file, file_id = file }: Segment["data"]) {
    if (url?.startsWith("http")) return download(url);
    const found = await act("get_file", { file_id });
    if (found?.base64) return Buffer.from(found.base64, "base64");
    if (found?.url?.startsWith("http")) return download(found.url);
    throw new Error("the server gave neither the file nor its address");
  }

  /** As segments, text is never read for CQ codes. */
  async function post(chat: string, message: Segment[]): Promise<undefined> {
    const { group, id } = readChat(chat);
    await (group
      ? act("send_group_msg", { group_id: Number(id), message })
      : act("send_private_msg", { user_id: Number(id), message }));
  }

  return {
    limit: 3000,
    async listen({ signal, ready, message }) {
      try {
        await runSocket<MessageEvent & Response>(wsUrl, {
          signal,
          headers: { authorization: `Bearer ${accessToken}` },
          onOpen(peer) {
            server = peer;
            act("get_login_info", {}).then(ready, peer.end);
          },
          onFrame(frame) {
            if (frame.echo) return waiting.get(frame.echo)?.(frame);
            if (frame.retcode === FORBIDDEN) throw new SetupError("the token was refused");
            const incoming = frame.post_type === "message" && incomingOf(frame as MessageEvent, readFile);
            if (incoming) message(incoming);
          },
        });
      } finally {
        server = undefined;
        for (const answer of waiting.values()) answer({ wording: "the connection was lost" });
      }
    },
    send: ({ chat }, { text, mention }) =>
      post(chat, [
        ...(mention ? [{ type: "at", data: { qq: mention.id } }] : []),
        { type: "text", data: { text: mention ? `\n${text}` : text } },
      ]),
    // NapCat's addition to OneBot 11. QQ shows it only in a direct chat.
    async typing({ chat }, active) {
      const { group, id } = readChat(chat);
      if (active && !group) await act("set_input_status", { user_id: id, event_type: 1 });
    },
    sendMedia: ({ chat }, media) =>
      post(chat, [
        {
          type: isPicture(media) ? "image" : "file",
          data: { name: media.name, file: `base64://${bufferOf(media).toString("base64")}` },
        },
      ]),
    directChat: sameAsSender,
  };
};
