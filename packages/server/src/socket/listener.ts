import { once } from "node:events";
import { lstatSync, unlinkSync } from "node:fs";
import { createServer as createHttpServer, type RequestListener } from "node:http";
import { connect, createServer, type Socket } from "node:net";
import { type Connection, Connections, type Listener } from "../connections.js";
import type { ServerOptions } from "../options.js";
import type { MessageHandler } from "../rpc/handler.js";
import { serveFrames } from "./frames.js";

/** The smallest `sun_path` among the systems that have one, less its final zero. */
const MAX_PATH_BYTES = process.platform === "linux" ? 107 : 103;

/** As bigints, because after a plain `stat` of a socket, Node's next `realpath` stops short and may break an import. */
const statSocket = (path: string) => lstatSync(path, { throwIfNoEntry: false, bigint: true });

/** Removes a socket that a dead gateway left, and refuses to take a live one's or any other file. */
export async function freeSocketPath(path: string): Promise<void> {
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) {
    throw new Error(`The socket path ${path} is over ${MAX_PATH_BYTES} bytes long; choose a shorter one`);
  }
  const existing = statSocket(path);
  if (!existing) return;
  if (!existing.isSocket()) throw new Error(`${path} exists and is not a socket, so it was left alone`);
  const probe = connect(path);
  const failure = await once(probe, "connect").then(
    () => undefined,
    (error: NodeJS.ErrnoException) => error.code,
  );
  probe.destroy();
  if (failure !== "ECONNREFUSED")
    throw new Error(`The socket ${path} is in use: is another gateway running?`);
  unlinkSync(path);
}

/** A frame starts with its length, which would be far past the limit if it began with a capital letter. */
const opensHttp = ([first = 0]: Buffer) => first >= 0x41 && first <= 0x5a;

/** Each connection speaks either frames or HTTP. */
export async function listenOnSocket(
  path: string,
  handlersOn: (listener: Listener) => { frames: MessageHandler; http: RequestListener },
  options: ServerOptions,
) {
  const connections = new Connections(options.maxConnections);
  const bySocket = new WeakMap<Socket, Connection>();
  const listener: Listener = { connections, connectionOf: (socket) => bySocket.get(socket) as Connection };
  const handlers = handlersOn(listener);
  const http = createHttpServer(handlers.http);
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    bySocket.set(socket, connections.add(socket));
    const drop = () => socket.destroy();
    socket.on("error", drop).once("end", drop);
    socket.once("data", (first) => {
      socket.off("end", drop).pause().unshift(first);
      if (opensHttp(first)) http.emit("connection", socket);
      else serveFrames(socket, handlers.frames, listener, options.arrivalTimeoutMs ?? 10_000);
      socket.resume();
    });
  });
  // The socket is private from the moment that it exists; a chmod afterwards would leave a gap.
  const mask = process.umask(0o177);
  try {
    server.listen({ path, backlog: 4096 });
  } finally {
    process.umask(mask);
  }
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot listen on the socket ${path} (${error.code})`);
  });
  server.on("error", (error) => options.onWarning?.(`The socket failed to accept: ${error.message}`));
  const identity = () => {
    const stats = statSocket(path);
    return stats && `${stats.ino} ${stats.mtimeMs}`;
  };
  const own = identity();
  const isReachable = () => identity() === own;
  return {
    connections,
    isReachable,
    async close() {
      // Closing removes whatever is at the path, which may be another gateway's socket by now.
      if (isReachable()) server.close();
      else server.unref();
      await connections.drain();
    },
  };
}
