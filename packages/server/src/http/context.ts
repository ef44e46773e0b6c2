import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Listener } from "../connections.js";
import type { ServerOptions, Services } from "../options.js";
import type { A3sHandler } from "../rpc/a3s.js";
import type { SyncHandler } from "../rpc/handler.js";
import type { Access } from "./access.js";

export type HttpContext = Context<{ Bindings: HttpBindings }>;

/** All that a route may use. */
export interface Gateway extends Services {
  options: ServerOptions;
  access: Access;
  listener: Listener;
  a3s: A3sHandler;
  sync: SyncHandler;
  startedAt: number;
  stopping: boolean;
  /** Open event streams. */
  readers: number;
}

const JSON_HEADERS = { "content-type": "application/json" };
const PRIVATE_HEADERS = { ...JSON_HEADERS, "cache-control": "no-store", "x-content-type-options": "nosniff" };

/** For the decision routes, where every header is paid for on each call. */
export function rpcJson(body: unknown, status = 200): Response {
  return new Response(JSON.stringify(body), { status, headers: JSON_HEADERS });
}

export function json(body: unknown, status = 200): Response {
  return new Response(JSON.stringify(body), { status, headers: PRIVATE_HEADERS });
}

export const failure = (status: number, error: string) => json({ error }, status);

export function unauthorized(): Response {
  const headers = { ...PRIVATE_HEADERS, "www-authenticate": "Bearer" };
  return new Response('{"error":"Unauthorized"}', { status: 401, headers });
}
