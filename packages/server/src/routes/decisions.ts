import { syncParamsSchema, verdictSchema } from "@clawsentry/ahp";
import {
  dispatch,
  type Fields,
  type RpcReply,
  refusal,
  refuseUnreadable,
  rpcError,
  SYNC_METHOD,
} from "@clawsentry/ahp/wire";
import * as v from "valibot";
import { isLocal } from "../http/access.js";
import { readBody } from "../http/body.js";
import { failure, type Gateway, type HttpContext, rpcJson, unauthorized } from "../http/context.js";
import type { Route } from "../http/route.js";
import { recordInvalid } from "../rpc/a3s.js";
import type { Caller } from "../rpc/judge.js";

const WRONG_TOKEN = "the token is missing or wrong; send CS_AUTH_TOKEN as ?token= or as a Bearer header";

async function respond(
  context: HttpContext,
  { listener, options }: Gateway,
  work: (caller: Caller) => Promise<RpcReply | undefined>,
): Promise<Response> {
  const { incoming } = context.env;
  const connection = listener.connectionOf(incoming.socket);
  listener.connections.begin(connection);
  try {
    const reply = await work({
      local: !options.remoteOnly && isLocal(incoming),
      signal: () => context.req.raw.signal,
    });
    return reply ? rpcJson(reply) : new Response(null, { status: 204 });
  } finally {
    listener.connections.end(connection);
  }
}

/** To a3s-code a 401 is an allow, and a failed handshake turns supervision off. So both get a 200. */
async function turnAway(message: Fields, cause: string): Promise<Response | undefined> {
  if (
    message.method !== "ahp/handshake" &&
    message.method !== "ahp/event" &&
    message.method !== "ahp/batch"
  ) {
    return undefined;
  }
  const reply = await dispatch(message, () => refusal(cause, "input_invalid", "unauthorized"));
  return reply && rpcJson(reply);
}

async function serveA3s(context: HttpContext, gateway: Gateway): Promise<Response> {
  const arrived = Date.now();
  const { incoming } = context.env;
  const { access } = gateway;
  const origin = access.originProblem(incoming);
  if (origin) return failure(403, origin);
  const host = access.hostProblem(incoming);
  const denied = host ?? (access.permits(incoming, "ask") ? undefined : WRONG_TOKEN);
  const body = await readBody(incoming);
  if ("problem" in body) {
    if (!denied) await recordInvalid(gateway.supervisor, body.problem);
    return rpcJson(refuseUnreadable(body), body.id === null ? body.status : 200);
  }
  if (denied) return (await turnAway(body.message, denied)) ?? (host ? failure(403, host) : unauthorized());
  return respond(context, gateway, (caller) => gateway.a3s(body.message, caller, arrived));
}

async function serveSync(context: HttpContext, gateway: Gateway): Promise<Response> {
  const { incoming } = context.env;
  const foreign = gateway.access.hostProblem(incoming) ?? gateway.access.originProblem(incoming);
  if (foreign) return failure(403, foreign);
  if (!gateway.access.permits(incoming, "ask")) return unauthorized();
  const body = await readBody(incoming);
  if ("problem" in body) {
    return rpcJson(rpcError(body.id, body.code, body.problem), body.status === 400 ? 200 : body.status);
  }
  return respond(context, gateway, (caller) => gateway.sync(body.message, caller));
}

const envelope = { jsonrpc: v.literal("2.0"), id: v.optional(v.union([v.string(), v.number()])) };
const rpcReply = (result: v.GenericSchema) =>
  v.object({
    ...envelope,
    result: v.optional(result),
    error: v.optional(v.object({ code: v.number(), message: v.string(), data: v.optional(v.unknown()) })),
  });
const verdict = v.looseObject({ decision: verdictSchema, reason: v.string() });

export const decisionRoutes: Route[] = [
  {
    method: "post",
    path: "/ahp/a3s",
    summary: "AHP for a3s-code: handshake, events, batches and queries",
    needs: "ask",
    body: v.object({
      ...envelope,
      method: v.picklist(["ahp/handshake", "ahp/event", "ahp/batch", "ahp/query"]),
      params: v.optional(v.looseObject({})),
    }),
    response: rpcReply(v.union([verdict, v.looseObject({})])),
    errors: { 204: "A notification was taken", 413: "The body is over 10 MiB and names no id" },
    serve: serveA3s,
  },
  {
    method: "post",
    path: "/ahp",
    summary: "Judge one canonical event",
    needs: "ask",
    body: v.object({ ...envelope, method: v.literal(SYNC_METHOD), params: syncParamsSchema }),
    response: rpcReply(v.looseObject({ request_id: v.string(), decision: verdict })),
    errors: { 413: "The body is over 10 MiB" },
    serve: serveSync,
  },
];
