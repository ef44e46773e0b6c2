import { syncParamsSchema } from "@clawsentry/ahp";
import {
  callOf,
  type Fields,
  INVALID_REQUEST,
  idOf,
  MAX_DEADLINE_MS,
  METHOD_NOT_FOUND,
  noObjection,
  RPC_VERSION,
  type RpcId,
  type RpcReply,
  refusal,
  rpcError,
  rpcResult,
  SYNC_METHOD,
  type SyncErrorCode,
  type SyncParams,
  type SyncResult,
  syncError,
  type WireDecision,
} from "@clawsentry/ahp/wire";
import { isObject } from "@clawsentry/common";
import type { Asking } from "@clawsentry/engine";
import type { JudgeOptions, Outcome } from "@clawsentry/supervisor";
import * as v from "valibot";
import { describeIssue } from "../issue.js";
import type { Services } from "../options.js";
import type { SyncHandler } from "./handler.js";
import { type Caller, type EventHandler, within } from "./judge.js";
import { outcomeToWire } from "./translate.js";

/** Callers wait half a second past their deadline. */
const GRACE_MS = 250;
/** Hooks, plugins, the MCP proxy and the local agent. */
const OWN_CLIENT = /-hook\.v1$|^clawsentry-(?!hosted)/;
const TRUST = new Map<string | undefined, 0 | 1>([
  ["privileged", 0],
  ["elevated", 0],
  ["standard", 1],
]);

/** Leaves time to store the verdict and send it. */
const lessMargin = (ms: number) => ms - Math.min(200, ms / 4);

/** When a verdict is due, for a client that waits `deadlineMs` for the rules and `waitMs` for an operator. */
function timed({ waitMs: given, ...asking }: Asking, deadlineMs: number, caller: Caller) {
  const now = Date.now();
  const waitMs = Math.min(given ?? deadlineMs, 30 * MAX_DEADLINE_MS);
  const options: JudgeOptions = Object.assign(asking, {
    deadline: now + lessMargin(deadlineMs),
    holdUntil: waitMs > 0 ? now + lessMargin(waitMs) : undefined,
    signal: caller.signal,
    remote: !caller.local || asking.remote === true,
  });
  return { options, limitMs: Math.max(deadlineMs, waitMs) + GRACE_MS };
}

function askedIn(params: SyncParams, caller: Caller, mayHold: boolean) {
  const { context, decision_tier: tier } = params;
  const asking: Asking = {
    waitMs: mayHold ? (context?.wait_ms ?? undefined) : 0,
    remote: context?.remote === true,
    unattended: context?.unattended ?? undefined,
    asksUser: context?.client_asks_user === true,
    changesInput: context?.client_changes_input === true,
  };
  const { options, limitMs } = timed(asking, params.deadline_ms, caller);
  options.requestId = params.request_id;
  options.tier = tier === "L2" || tier === "L3" ? tier : undefined;
  options.trust = TRUST.get(context?.agent_trust_level);
  options.expectsUndo = options.remote && OWN_CLIENT.test(context?.caller_adapter ?? "");
  options.trustName = context?.tool_granted === true;
  return { options, limitMs };
}

interface Judged {
  params: SyncParams;
  outcome: Outcome | undefined;
  decision: WireDecision;
}

function resultOf({ params, outcome, decision }: Judged, l3Available: boolean): SyncResult {
  const l3 = outcome?.decision?.reviews?.find((review) => review.tier === "L3");
  return {
    rpc_version: RPC_VERSION,
    request_id: params.request_id,
    rpc_status: "ok",
    actual_tier: outcome?.tier ?? "L1",
    served_at: new Date().toISOString(),
    l3_available: l3Available,
    l3_requested: params.decision_tier === "L3",
    l3_state: l3?.status ?? (l3Available ? "not_triggered" : null),
    l3_reason: l3 && "reason" in l3 ? l3.reason : null,
    l3_reason_code: l3 && "reason" in l3 ? l3.status : null,
    decision,
  };
}

interface Failed {
  code: SyncErrorCode;
  cause: string;
  decision: WireDecision;
}

function failed(code: SyncErrorCode, cause: string): Failed {
  const isInvalid = code === "INVALID_REQUEST" || code === "VERSION_NOT_SUPPORTED";
  return { code, cause, decision: refusal(cause, isInvalid ? "input_invalid" : "upstream_unavailable") };
}

export function createSyncHandler(
  judge: EventHandler,
  { supervisor, reviewTiers = [] }: Services,
): SyncHandler {
  const l3Available = reviewTiers.includes("L3");

  async function decide(given: unknown, caller: Caller, mayHold: boolean): Promise<Judged | Failed> {
    const parsed = v.safeParse(syncParamsSchema, given, { abortEarly: true });
    if (!parsed.success) {
      const problem = describeIssue(parsed.issues[0], "params");
      await supervisor.refuse({ sessionId: "unknown" }, problem);
      return failed("INVALID_REQUEST", problem);
    }
    const params: SyncParams = parsed.output;
    const { options, limitMs } = askedIn(params, caller, mayHold);
    const started = performance.now();
    try {
      const judged = await judge(params.event, params.context ?? {}, options, limitMs);
      if (judged === "late") return failed("DEADLINE_EXCEEDED", `no verdict within ${params.deadline_ms} ms`);
      const outcome = judged === "skipped" ? undefined : judged;
      const decision = outcome
        ? outcomeToWire(outcome, params.event.payload)
        : noObjection("Already recorded");
      decision.policy_version = "1.0";
      decision.decision_latency_ms = Math.round(performance.now() - started);
      return { params, outcome, decision };
    } catch (error) {
      return failed("ENGINE_INTERNAL_ERROR", (error as Error).message);
    }
  }

  async function answer(id: RpcId | null, given: unknown, caller: Caller): Promise<RpcReply> {
    const raw = isObject(given) ? given : {};
    const result =
      raw.rpc_version != null && raw.rpc_version !== RPC_VERSION
        ? failed("VERSION_NOT_SUPPORTED", `\`rpc_version\` must be ${RPC_VERSION}`)
        : await decide(given, caller, id !== null);
    if ("params" in result) return rpcResult(id, resultOf(result, l3Available));
    const requestId = typeof raw.request_id === "string" ? raw.request_id.slice(0, 512) : "unknown";
    return syncError(id, requestId, result.code, result.decision, result.cause);
  }

  const ask: SyncHandler["ask"] = async (event, asking, deadlineMs, caller) => {
    const { options, limitMs } = timed(asking, deadlineMs, caller);
    options.expectsUndo = options.remote;
    const call = event.type === "pre_action" ? callOf(event.call.tool, event.call.input, event.call.cwd) : {};
    const outcome = await within(
      limitMs,
      "problem" in call ? supervisor.refuse(event, String(call.problem)) : supervisor.judge(event, options),
    );
    if (outcome === "late") return refusal(`no verdict within ${deadlineMs} ms`, "upstream_unavailable");
    return outcomeToWire(outcome, { tool: "call" in event ? event.call.tool : undefined, arguments: {} });
  };

  async function handle(message: Fields, caller: Caller) {
    const id = idOf(message) ?? null;
    if (message.jsonrpc !== "2.0" || typeof message.method !== "string") {
      return rpcError(id, INVALID_REQUEST, 'A request needs `jsonrpc: "2.0"` and a `method`');
    }
    if (message.method !== SYNC_METHOD) {
      return rpcError(
        id,
        METHOD_NOT_FOUND,
        `The only method here is ${SYNC_METHOD}; AHP is served at /ahp/a3s`,
      );
    }
    const reply = await answer(id, message.params, caller);
    return "id" in message ? reply : undefined;
  }

  return Object.assign(handle, { ask });
}
