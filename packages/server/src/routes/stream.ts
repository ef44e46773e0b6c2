import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { EVENT_HEADERS, eventFrame, keepAlive } from "@clawsentry/common/events";
import type { StreamItem } from "@clawsentry/supervisor";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import * as v from "valibot";
import { failure } from "../http/context.js";
import { route } from "../http/route.js";
import { count, risk, word, yesOrNo } from "./fields.js";

const MAX_READERS = 100;
/** A reader that takes nothing for this long is dropped. It loses nothing: it resumes from its last id. */
const STALL_MS = 60_000;

const frame = ({ id, event }: StreamItem) => eventFrame(JSON.stringify(event), { id, name: event.type });

async function pump(batches: AsyncIterable<StreamItem[]>, response: ServerResponse, signal: AbortSignal) {
  response.writeHead(200, EVENT_HEADERS);
  response.write(": connected\n\n");
  const keepalive = keepAlive((text) => response.write(text));
  try {
    for await (const batch of batches) {
      keepalive.refresh();
      if (response.write(batch.map(frame).join(""))) continue;
      const stalled = setTimeout(() => response.destroy(), STALL_MS);
      await once(response, "drain", { signal }).finally(() => clearTimeout(stalled));
    }
  } finally {
    clearInterval(keepalive);
    response.end();
  }
}

/** Ends before the first batch that its reader may no longer see. */
async function* whileAllowed(batches: AsyncIterable<StreamItem[]>, isAllowed: () => Promise<unknown>) {
  for await (const batch of batches) {
    if (!(await isAllowed())) return;
    yield batch;
  }
}

export const streamRoute = route({
  method: "get",
  path: "/report/stream",
  summary: "Server-sent events. Send `Last-Event-ID` to resume",
  needs: "read",
  query: v.object({
    session_id: word,
    min_risk: risk,
    types: word,
    last_event_id: count(0),
    replay: count(0, 1000),
    operator: yesOrNo,
  }),
  response: "text/event-stream",
  errors: { 503: `There are already ${MAX_READERS} readers` },
  async handle({ query, context, caller }, gateway) {
    const { incoming, outgoing } = context.env;
    if (incoming.method === "HEAD")
      return new Response(null, { headers: { "content-type": "text/event-stream" } });
    const resumed = v.safeParse(count(0), context.req.header("last-event-id") || undefined);
    if (!resumed.success) return failure(400, "Last-Event-ID must be the id of an earlier event");
    const attach = query.operator ?? gateway.access.holder(incoming) === "operator";
    if (attach && !gateway.access.permits(incoming, "operate")) {
      return failure(403, "Only the operator's token can attach as an operator");
    }
    // Agents hold a token that reads, so a few places are kept for the operator.
    const limit = gateway.access.permits(incoming, "operate") ? MAX_READERS : MAX_READERS - 10;
    if (gateway.readers >= limit || gateway.stopping) return failure(503, "No room for another reader");

    const { signal } = context.req.raw;
    const detach = attach ? gateway.supervisor.attachOperator() : undefined;
    gateway.readers++;
    try {
      const batches = gateway.supervisor.subscribe({
        after: resumed.output ?? query.last_event_id,
        replay: query.replay,
        sessionId: query.session_id,
        minRisk: query.min_risk,
        types: query.types?.split(",").map((type) => type.trim()),
        signal,
      });
      const isStillKnown = () => gateway.access.identify(incoming, gateway.supervisor.team);
      await pump(caller ? whileAllowed(batches, isStillKnown) : batches, outgoing, signal);
    } catch (error) {
      if (!signal.aborted) gateway.options.onWarning?.(`An event stream ended: ${(error as Error).message}`);
    } finally {
      gateway.readers--;
      detach?.();
    }
    return RESPONSE_ALREADY_SENT;
  },
});
