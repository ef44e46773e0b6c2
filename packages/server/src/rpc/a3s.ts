import {
  type CallerContext,
  type Decide,
  type DispatchOptions,
  dispatch,
  type Fields,
  MAX_ID_LENGTH,
  noObjection,
  type RpcReply,
  refusal,
} from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import type { Supervisor } from "@clawsentry/supervisor";
import type { Caller, EventHandler } from "./judge.js";
import { outcomeToWire } from "./translate.js";

// a3s-code gives up on an HTTP request after 30 s, and then runs the tool.
const REVIEW_MS = 25_000;
const HOLD_MS = 27_000;
const ANSWER_MS = 28_500;

const ADAPTER = "a3s-http-adapter.v1";
const CONTEXT: CallerContext = { caller_adapter: ADAPTER };

/** Records a request that could not be read, under its session where that much is clear. */
export function recordInvalid(supervisor: Supervisor, problem: string, params?: unknown) {
  const named = isObject(params) ? params.session_id : undefined;
  const sessionId = typeof named === "string" && named && named.length <= MAX_ID_LENGTH ? named : "unknown";
  return supervisor.refuse({ sessionId, framework: "a3s-code", adapter: ADAPTER }, problem);
}

/** `arrived` is when the request began, which is when the client's own clock started. */
export type A3sHandler = (message: Fields, caller: Caller, arrived: number) => Promise<RpcReply | undefined>;

export function createA3sHandler(judge: EventHandler, supervisor: Supervisor): A3sHandler {
  const options: DispatchOptions = {
    onInvalid: (problem, params) => recordInvalid(supervisor, problem, params),
  };
  return (message, caller, arrived) => {
    const decide: Decide = async (event, mayHold) => {
      const outcome = await judge(
        event,
        CONTEXT,
        {
          deadline: arrived + REVIEW_MS,
          holdUntil: mayHold ? arrived + HOLD_MS : undefined,
          signal: caller.signal,
          remote: !caller.local,
        },
        // Whole seconds let Node keep these timers in one list.
        ANSWER_MS - Math.round((Date.now() - arrived) / 1000) * 1000,
      );
      if (outcome === "skipped") return noObjection("Already recorded");
      if (outcome === "late") return refusal("no verdict was reached in time", "upstream_unavailable");
      return outcomeToWire(outcome, event.payload);
    };
    return dispatch(message, decide, options);
  };
}
