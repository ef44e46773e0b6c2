import { setTimeout as delay } from "node:timers/promises";
import type { StreamEvent } from "@clawsentry/supervisor";
import { createParser } from "eventsource-parser";
import type { GatewayAddress } from "../operator/locate.js";
import { GatewayError, send } from "../operator/request.js";

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2000;

export interface FollowOptions {
  /** Asked again for each attempt, since a restarted gateway may have another port. */
  locate(): Promise<GatewayAddress | undefined>;
  query: Record<string, string | undefined>;
  signal: AbortSignal;
  onConnect(address: GatewayAddress): void;
  onLoss(reason: string): void;
  /** No more is read until its promise settles. */
  onEvents(events: StreamEvent[]): unknown;
}

/** Follows the event stream until the signal aborts, resuming after each break with nothing missed. */
export async function follow({ locate, query, signal, ...on }: FollowOptions): Promise<void> {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const path = `/report/stream?${new URLSearchParams(given)}`;
  let lastId: string | undefined;
  let retryMs = FIRST_RETRY_MS;

  async function read(): Promise<string> {
    const address = await locate();
    if (!address) return "No gateway is running";
    const response = await send(address, path, {
      signal,
      headers: lastId ? { "last-event-id": lastId } : {},
    });
    retryMs = FIRST_RETRY_MS;
    on.onConnect(address);
    const events: StreamEvent[] = [];
    const parser = createParser({
      onEvent({ id, data }) {
        lastId = id ?? lastId;
        events.push(JSON.parse(data));
      },
    });
    for await (const chunk of response.setEncoding("utf8")) {
      parser.feed(chunk);
      if (events.length > 0) await on.onEvents(events.splice(0));
    }
    return "The gateway closed the stream";
  }

  while (!signal.aborted) {
    const loss = await read().catch((error: Error) => {
      if (!(error instanceof GatewayError)) return `The stream broke (${error.message})`;
      // Asking again will not mend a wrong token or filter.
      if (error.status && error.status < 500) throw error;
      return error.message;
    });
    if (signal.aborted) return;
    if (retryMs === FIRST_RETRY_MS) on.onLoss(loss);
    await delay(retryMs, undefined, { signal }).catch(() => {});
    retryMs = Math.min(LAST_RETRY_MS, retryMs * 2);
  }
}
