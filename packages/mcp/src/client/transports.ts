import {
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import type { McpServerConfig } from "../config.js";
import { STREAM_LOST } from "./faults.js";
import { hidingCredentials } from "./hide-credentials.js";
import type { LinkOptions } from "./types.js";

/** The SDK leaves a request waiting for its timeout when its response stream breaks. This one fails it at once. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    if (!("method" in message && "id" in message)) return super.send(message, options);
    const error = { code: STREAM_LOST, message: "the response stream ended early" };
    // After a response, the SDK ignores this one.
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

export async function createTransport(
  config: McpServerConfig,
  options: Pick<LinkOptions, "env" | "loadFetch" | "signIn">,
): Promise<Transport> {
  if (config.type === "stdio") return new (await import("./stdio.js")).StdioTransport(config, options.env);
  const url = new URL(config.url ?? "");
  const plain = hidingCredentials(await options.loadFetch(), Object.keys(config.headers));
  const hasOwnCredential = Object.keys(config.headers).some((name) => /^authorization$/i.test(name));
  const fetch =
    options.signIn && !hasOwnCredential
      ? (await import("../oauth/fetch.js")).signedInFetch(plain, url, config.oauth, options.signIn)
      : plain;
  const http = { fetch, requestInit: { headers: config.headers } };
  if (config.type === "streamableHttp") return new HttpTransport(url, http);

  const transport = new SSEClientTransport(url, http);
  // Left alone, the event source would reconnect into a session that was never initialised.
  transport.onerror = (error) => {
    if (error instanceof SseError) void transport.close();
  };
  return transport;
}
