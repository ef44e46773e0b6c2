import type { RequestListener } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import type { Listener } from "./connections.js";
import { type Access, createAccess } from "./http/access.js";
import type { Gateway } from "./http/context.js";
import { listenOnPort } from "./http/listener.js";
import type { Server, ServerOptions, Services, SocketServer } from "./options.js";
import { createA3sHandler } from "./rpc/a3s.js";
import type { SyncHandler } from "./rpc/handler.js";
import { createEventHandler } from "./rpc/judge.js";
import { createSyncHandler } from "./rpc/sync.js";
import { isHookRequest, serveHook } from "./socket/hooks.js";
import { freeSocketPath, listenOnSocket } from "./socket/listener.js";

/** Answers `ahp/sync_decision` requests with no listener. `home` is that of agents that name none. */
export const syncHandlerOf = (services: Services, home?: string): SyncHandler =>
  createSyncHandler(createEventHandler(services.supervisor, home), services);

function gatewayOn(listener: Listener, services: Services, access: Access, options: ServerOptions): Gateway {
  const judge = createEventHandler(services.supervisor, options.home);
  return {
    ...services,
    options,
    access,
    listener,
    a3s: createA3sHandler(judge, services.supervisor),
    sync: createSyncHandler(judge, services),
    startedAt: Date.now(),
    stopping: false,
    readers: 0,
  };
}

/** A judge that only hooks ask never loads the routes. */
async function routesOf(gateway: Gateway): Promise<RequestListener> {
  const [{ getRequestListener }, { createApp }] = await Promise.all([
    import("@hono/node-server"),
    import("./http/app.js"),
  ]);
  return getRequestListener(createApp(gateway).fetch);
}

async function serveSocket(
  path: string,
  services: Services,
  access: Access,
  options: ServerOptions,
): Promise<SocketServer> {
  let gateway: Gateway;
  let routes: Promise<RequestListener> | undefined;
  let closed: Promise<unknown> | undefined;
  function handlersOn(listener: Listener) {
    gateway = gatewayOn(listener, services, access, options);
    const agents = options.localAgents?.(gateway.sync);
    const http: RequestListener = (request, response) => {
      if (agents && isHookRequest(request)) return void serveHook(request, response, agents, listener);
      routes ??= routesOf(gateway);
      routes.then(
        (serve) => serve(request, response),
        () => response.destroy(),
      );
    };
    return { frames: agents?.sync ?? gateway.sync, http };
  }
  const socket = await listenOnSocket(path, handlersOn, options);
  return {
    idleMs: () => (gateway.readers > 0 ? 0 : socket.connections.idleMs()),
    isReachable: socket.isReachable,
    async close() {
      gateway.stopping = true;
      closed ??= Promise.all([services.supervisor.close(), socket.close()]);
      await closed;
    },
  };
}

/** A gateway on its socket alone. Rejects, naming the cause, when the socket cannot be had. */
export async function startSocketServer(
  options: ServerOptions & { socketPath: string; services: Services },
): Promise<SocketServer> {
  const access = createAccess(options);
  await freeSocketPath(options.socketPath);
  return serveSocket(options.socketPath, options.services, access, options);
}

/** Rejects, naming the cause, when the options are unsafe or the port or the socket cannot be had. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { socketPath } = options;
  const access = createAccess(options);
  const listener = await listenOnPort(options);
  try {
    if (socketPath) await freeSocketPath(socketPath);
    const services =
      typeof options.services === "function" ? await options.services(listener.port) : options.services;
    const gateway = gatewayOn(listener, services, access, options);
    const routes = await routesOf(gateway);
    const socket = socketPath ? await serveSocket(socketPath, services, access, options) : undefined;
    listener.serve(routes);

    let closed: Promise<void> | undefined;
    const close = async () => {
      gateway.stopping = true;
      if (options.drainDelayMs) await delay(options.drainDelayMs);
      await Promise.all([services.supervisor.close(), listener.close(), socket?.close()]);
    };
    return { url: listener.url, port: listener.port, close: () => (closed ??= close()) };
  } catch (error) {
    await listener.close();
    throw error;
  }
}
