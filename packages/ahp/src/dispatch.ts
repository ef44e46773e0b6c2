import { isObject, messageOf } from "@clawsentry/common";
import { type EventDefaults, EXTRA_EVENT_TYPES, normaliseEvent } from "./event.js";
import { INVALID_REQUEST, idOf, METHOD_NOT_FOUND, rpcError, rpcResult, type Unreadable } from "./message.js";
import { type EventResult, noObjection, refusal, toEventResult } from "./reply.js";
import type { AhpEvent, Fields, RpcReply, WireDecision } from "./types.js";

const MAX_BATCH_EVENTS = 1000;

const HANDSHAKE = {
  protocol_version: "2.0",
  harness_info: {
    name: "a3s-gateway-harness",
    version: "1.0.0",
    capabilities: [
      ...["pre_action", "post_action", "pre_prompt", "session", "error", "post_response"],
      ...EXTRA_EVENT_TYPES,
    ],
    enforcement_capabilities: [
      "clawsentry.decision_effects.v1",
      "clawsentry.session_control.mark_blocked.v1",
      "clawsentry.command_rewrite.v1",
      "a3s.command_rewrite.modified_payload.v1",
    ],
  },
};

const QUERY_ANSWER = {
  answer: null,
  reason: "ClawSentry judges calls and answers no queries. Send the call as a pre_action event.",
};

/** `mayHold` is false when nobody waits for this event alone, so it must not be held for an operator. */
export type Decide = (event: AhpEvent, mayHold: boolean) => WireDecision | Promise<WireDecision>;

export interface DispatchOptions extends EventDefaults {
  /** Hears of an event that could not be read, before it is refused. */
  onInvalid?(problem: string, params: unknown): Promise<unknown>;
}

async function answerEvent(
  params: unknown,
  mayHold: boolean,
  decide: Decide,
  options?: DispatchOptions,
): Promise<EventResult> {
  try {
    const read = normaliseEvent(params, options);
    if ("event" in read) return toEventResult(await decide(read.event, mayHold));
    if ("unmapped" in read) return toEventResult(noObjection(`Unmapped event_type: ${read.unmapped}`));
    await options?.onInvalid?.(read.problem, params);
    return toEventResult(refusal(read.problem, "input_invalid"));
  } catch (error) {
    return toEventResult(refusal(messageOf(error), "upstream_unavailable"));
  }
}

/**
 * Answers one AHP message, on any transport; a notification gets undefined. It never rejects, and an
 * event never gets a JSON-RPC error, which a3s-code would take for an allow.
 */
export async function dispatch(
  message: Fields,
  decide: Decide,
  options?: DispatchOptions,
): Promise<RpcReply | undefined> {
  const id = idOf(message);
  const { method, params } = message;
  let result: unknown;
  if (method === "ahp/event") result = await answerEvent(params, id !== undefined, decide, options);
  else if (method === "ahp/handshake") result = HANDSHAKE;
  else if (method === "ahp/query") result = QUERY_ANSWER;
  else if (method === "ahp/batch") {
    const events = isObject(params) ? params.events : undefined;
    if (!Array.isArray(events) || events.length > MAX_BATCH_EVENTS) {
      return rpcError(id ?? null, -32602, `\`events\` must be a list of at most ${MAX_BATCH_EVENTS} events`);
    }
    const decisions: Promise<EventResult>[] = [];
    for (const event of events) {
      decisions.push(answerEvent(event, false, decide, options));
      // Judging is synchronous, so other callers get a turn between events.
      await new Promise(setImmediate);
    }
    result = { decisions: await Promise.all(decisions) };
  } else if (typeof method !== "string") {
    return rpcError(id ?? null, INVALID_REQUEST, "`method` must be a string");
  } else if (id !== undefined) {
    return rpcError(id, METHOD_NOT_FOUND, `Unknown method: ${method.slice(0, 64)}`);
  }
  return id === undefined ? undefined : rpcResult(id, result);
}

/** A request that cannot be read may be a tool call, so with an id it is answered by a block. */
export function refuseUnreadable({ id, code, problem }: Unreadable): RpcReply {
  if (id === null) return rpcError(null, code, problem);
  return rpcResult(id, toEventResult(refusal(problem, "input_invalid")));
}
