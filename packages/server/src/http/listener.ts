import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { type Connection, Connections, type Listener } from "../connections.js";
import type { ServerOptions } from "../options.js";

/** Longer than a3s-code's own 30 s, so that it never meets the bare 408 which it would take for an allow. */
const REQUEST_TIMEOUT_MS = 35_000;
/** Longer than clients keep idle connections, so that none sends a call down one that is closing. */
const KEEP_ALIVE_MS = 120_000;

interface HttpListener extends Listener {
  port: number;
  url: string;
  /** Requests that came before this was called have waited for it. */
  serve(listener: RequestListener): void;
  close(): Promise<void>;
}

async function create({ tls, arrivalTimeoutMs = 10_000 }: ServerOptions): Promise<Server> {
  const limits = {
    headersTimeout: arrivalTimeoutMs,
    requestTimeout: Math.max(REQUEST_TIMEOUT_MS, arrivalTimeoutMs),
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: Math.ceil(arrivalTimeoutMs / 4),
  };
  if (!tls) return createServer(limits);
  const https = await import("node:https");
  try {
    return https.createServer({ ...limits, ...tls, handshakeTimeout: arrivalTimeoutMs });
  } catch (error) {
    throw new Error(`The TLS certificate and key cannot be used: ${(error as Error).message}`);
  }
}

function listenProblem({ code }: NodeJS.ErrnoException, host: string, port: number): Error {
  if (code === "EADDRINUSE")
    return new Error(`Port ${port} on ${host} is in use; set CS_HTTP_PORT to a free one`);
  return new Error(`Cannot listen on ${host}, port ${port} (${code}); check CS_HTTP_HOST and CS_HTTP_PORT`);
}

function urlOf({ address, port }: AddressInfo, host: string, secure: boolean): string {
  const reachable = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : host;
  return `${secure ? "https" : "http"}://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

export async function listenOnPort(options: ServerOptions): Promise<HttpListener> {
  const { host = "127.0.0.1", port = 8080 } = options;
  const server = await create(options);
  const connections = new Connections(options.maxConnections);
  const bySocket = new WeakMap<Socket, Connection>();
  // Requests come on a TLS socket that wraps the accepted one; the peer's address ties the two.
  const handshaking = new Map<string, Connection>();
  const peerOf = (socket: Socket) => `${socket.remoteAddress} ${socket.remotePort}`;
  server.on("connection", (socket: Socket) => {
    const connection = connections.add(socket);
    if (!options.tls) return void bySocket.set(socket, connection);
    const peer = peerOf(socket);
    handshaking.set(peer, connection);
    socket.once("close", () => handshaking.delete(peer));
  });
  server.on("secureConnection", (socket: Socket) => {
    bySocket.set(socket, handshaking.get(peerOf(socket)) ?? connections.add(socket));
  });

  const early: Parameters<RequestListener>[] = [];
  const wait: RequestListener = (...exchange) => void early.push(exchange);
  server.on("request", wait);
  await once(server.listen({ host, port, backlog: 4096 }), "listening").catch((error) => {
    throw listenProblem(error, host, port);
  });
  server.on("error", (error) => options.onWarning?.(`The HTTP listener failed to accept: ${error.message}`));
  const address = server.address() as AddressInfo;

  return {
    port: address.port,
    url: urlOf(address, host, options.tls !== undefined),
    connections,
    connectionOf: (socket) => bySocket.get(socket) as Connection,
    serve(listener) {
      server.off("request", wait).on("request", listener);
      for (const exchange of early.splice(0)) listener(...exchange);
    },
    async close() {
      server.close();
      await connections.drain();
    },
  };
}
