import { randomUUID } from "node:crypto";
import { syncParamsSchema } from "@clawsentry/ahp";
import {
  type CallerContext,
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
import type { JudgeOptions, Outcome } from "@clawsentry/supervisor";
import * as v from "valibot";
import { describeIssue } from "../issue.js";
import type { Services } from "../options.js";
import type { SyncHandler } from "./handler.js";
import type { Caller, EventHandler } from "./judge.js";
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

function judgeOptions(
  params: SyncParams,
  context: CallerContext,
  caller: Caller,
  waitMs: number,
): JudgeOptions {
  const now = Date.now();
  return {
    requestId: params.request_id,
    deadline: now + lessMargin(params.deadline_ms),
    holdUntil: waitMs > 0 ? now + lessMargin(waitMs) : undefined,
    signal: caller.signal,
    unattended: context.unattended ?? undefined,
    asksUser: context.client_asks_user ?? false,
    changesInput: context.client_changes_input ?? false,
    tier: params.decision_tier === "L2" || params.decision_tier === "L3" ? params.decision_tier : undefined,
    trust: TRUST.get(context.agent_trust_level),
    remote: !caller.local || context.remote === true,
    expectsUndo: (!caller.local || context.remote === true) && OWN_CLIENT.test(context.caller_adapter ?? ""),
    trustName: context.tool_granted === true,
  };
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

  /** An event from this process is checked too, since its ids and paths are an agent's. */
  async function decide(given: unknown, caller: Caller, mayHold: boolean): Promise<Judged | Failed> {
    const parsed = v.safeParse(syncParamsSchema, given, { abortEarly: true });
    if (!parsed.success) {
      const problem = describeIssue(parsed.issues[0], "params");
      await supervisor.refuse({ sessionId: "unknown" }, problem);
      return failed("INVALID_REQUEST", problem);
    }
    const params: SyncParams = parsed.output;
    const context = params.context ?? {};
    const waitMs = mayHold ? Math.min(context.wait_ms ?? params.deadline_ms, 30 * MAX_DEADLINE_MS) : 0;
    const started = performance.now();
    try {
      const options = judgeOptions(params, context, caller, waitMs);
      const judged = await judge(
        params.event,
        context,
        options,
        Math.max(params.deadline_ms, waitMs) + GRACE_MS,
      );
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

  const ask: SyncHandler["ask"] = async (event, context, deadlineMs, caller) =>
    (await decide({ request_id: randomUUID(), deadline_ms: deadlineMs, event, context }, caller, true))
      .decision;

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
