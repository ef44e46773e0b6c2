import type { IncomingMessage, ServerResponse } from "node:http";
import type { Listener } from "../connections.js";
import { readBody } from "../http/body.js";
import type { LocalAgents } from "../options.js";

export const isHookRequest = ({ method, url = "" }: IncomingMessage) =>
  method === "POST" && url.startsWith("/hook/");

/** Answers a hook that posts its input as it is. After any status but 200, the hook turns to its other client. */
export async function serveHook(
  request: IncomingMessage,
  response: ServerResponse,
  agents: LocalAgents,
  { connections, connectionOf }: Listener,
): Promise<void> {
  const body = await readBody(request);
  if ("problem" in body) return void response.writeHead(body.status).end();
  // Its answer could not be sent, and the hook will ask again.
  if (!request.socket.writable) return;
  const connection = connectionOf(request.socket);
  const signal = () => {
    const gone = new AbortController();
    if (response.destroyed) gone.abort();
    else response.once("close", () => gone.abort());
    return gone.signal;
  };
  connections.begin(connection);
  const reply = await agents.hook(request, body.message, { local: true, signal }).catch(() => {});
  response.statusCode = reply === undefined ? 409 : 200;
  response.end(reply);
  connections.end(connection);
}
