import { randomUUID } from "node:crypto";
import { isObject, messageOf } from "@clawsentry/common";
import {
  type JSONRPCMessage,
  ProtocolError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { classify, mayHaveActed, STREAM_LOST } from "../client/faults.js";
import { createTransport } from "../client/transports.js";
import type { SignIn } from "../client/types.js";
import { type McpServerInput, parseMcpServer } from "../config.js";
import type { JsonObject } from "../json.js";
import { createSafeFetch } from "../safe-fetch/index.js";
import { INTERNAL_ERROR } from "./messages.js";
import { paramHeaders } from "./param-headers.js";
import type { Receive, Upstream } from "./upstream.js";

export interface RemoteServer {
  /** A streamable HTTP server, or an SSE one if its path ends in `/sse`. */
  server: Pick<McpServerInput, "url" | "headers" | "oauth">;
  signIn?: SignIn;
}

const GOODBYE_MS = 1000;
const INITIALIZED = { jsonrpc: "2.0", method: "notifications/initialized" } as const;

export async function openRemoteServer(
  { server, signIn, onWarning }: RemoteServer & { onWarning?(message: string): void },
  receive: Receive,
): Promise<Upstream> {
  const config = parseMcpServer(server, "server");
  // The user wrote this URL, so it may be a private one. Redirects are still refused.
  const network = createSafeFetch({ allow: ["0.0.0.0/0", "::/0"] });
  const transport = await createTransport(config, { loadFetch: async () => network.fetch, signIn });
  const open = new Map<unknown, { stop: AbortController; answer(reply: JsonObject): void }>();
  /** Requests that wait for `ready`. One that is cancelled there is never sent. */
  const queued = new Set<unknown>();
  const schemas = new Map<unknown, unknown>();
  let handshake: JsonObject | undefined;
  /** Requests run side by side, but never ahead of an earlier notification or a new session. */
  let ready: Promise<unknown> = Promise.resolve();

  transport.onmessage = (message) => {
    const reply = message as JsonObject;
    if ("method" in reply) receive(JSON.stringify(reply));
    else open.get(reply.id)?.answer(reply);
  };

  /** Resolves to the reply, or to nothing once the client has cancelled. */
  async function ask(request: JsonObject): Promise<JsonObject | undefined> {
    const { name, arguments: input } = isObject(request.params) ? request.params : {};
    const headers = Object.fromEntries(
      request.method === "tools/call" ? paramHeaders(schemas.get(name), input) : [],
    );
    const stop = new AbortController();
    const reply = await new Promise<JsonObject | undefined>((answer, fail) => {
      open.set(request.id, { stop, answer });
      stop.signal.onabort = () => answer(undefined);
      transport.send(request as JSONRPCMessage, { headers, requestSignal: stop.signal }).catch(fail);
    }).finally(() => open.delete(request.id));
    if (isObject(reply?.error) && reply.error.code === STREAM_LOST)
      throw new ProtocolError(STREAM_LOST, String(reply.error.message));
    const { tools, protocolVersion } = isObject(reply?.result) ? reply.result : {};
    if (request.method === "initialize" && typeof protocolVersion === "string")
      transport.setProtocolVersion?.(protocolVersion);
    if (request.method === "tools/list" && Array.isArray(tools)) {
      for (const tool of tools.filter(isObject)) schemas.set(tool.name, tool.inputSchema);
    }
    return reply;
  }

  /** A stdio client knows nothing of sessions, so one that the server has forgotten is opened again for it. */
  async function askInSession(request: JsonObject): Promise<JsonObject | undefined> {
    queued.add(request.id);
    await ready;
    if (!queued.delete(request.id)) return undefined;
    const { sessionId } = transport;
    try {
      return await ask(request);
    } catch (error) {
      if (!handshake || classify(error, sessionId !== undefined) !== "expired") throw error;
      const reopened = ready.then(async () => {
        if (transport.sessionId !== sessionId) return;
        await ask({ ...handshake, id: `clawsentry-${randomUUID()}` });
        await transport.send(INITIALIZED);
      });
      ready = reopened.catch(() => {});
      await reopened;
      return ask(request);
    }
  }

  async function relayRequest(request: JsonObject): Promise<void> {
    if (request.method === "initialize") handshake = request;
    const reply = await askInSession(request).catch((error) => {
      const doubt =
        request.method === "tools/call" && mayHaveActed(error) ? " The call may have taken effect." : "";
      const message = `ClawSentry got no answer from the MCP server: ${messageOf(error).slice(0, 2000)}.${doubt}`;
      return { jsonrpc: "2.0", id: request.id, error: { code: INTERNAL_ERROR, message } };
    });
    if (reply) receive(JSON.stringify(reply));
  }

  function send(line: string): void {
    const message = JSON.parse(line);
    if ("method" in message && "id" in message) {
      const relayed = relayRequest(message);
      // A script may not wait for the answer, which names the session of all that follows.
      if (message.method === "initialize") ready = relayed;
      return;
    }
    if (message.method === "notifications/cancelled") {
      if (queued.delete(message.params?.requestId)) return;
      open.get(message.params?.requestId)?.stop.abort();
      // Without a handshake, closing the request's stream is what cancels it.
      if (!handshake) return;
    }
    const sent = ready.then(() => transport.send(message));
    ready = sent.catch((error) => onWarning?.(`a message did not reach the server: ${messageOf(error)}`));
  }

  let isLeaving = false;
  const ended = new Promise<{ status: number; cause: string }>((resolve) => {
    transport.onclose = () => resolve({ status: isLeaving ? 0 : 1, cause: "its connection closed" });
  }).finally(network.close);
  await transport.start();
  return {
    send,
    ended,
    endInput() {},
    async terminate() {
      isLeaving = true;
      setTimeout(() => transport.close(), GOODBYE_MS).unref();
      if (transport instanceof StreamableHTTPClientTransport)
        await transport.terminateSession().catch(() => {});
      await transport.close();
    },
  };
}
