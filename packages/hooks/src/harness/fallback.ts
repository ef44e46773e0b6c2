import {
  type AhpEvent,
  type CallerContext,
  type EventResult,
  isConfirmation,
  noObjection,
  RETRY_AFTER_MS,
  readCall,
  refusal,
  riskHints,
  type WireDecision,
} from "@clawsentry/ahp/wire";
import { isObject, messageOf } from "@clawsentry/common";

const FALLBACK_DEFER = "fallback-defer";
const DANGEROUS_TOOL = /^(sh|zsh|powershell|cmd|su|rm|chmod|chown|kill|mount|ssh|cron)$/i;

/** A supervisor in this process. */
export interface OfflineJudge {
  judge(event: AhpEvent, context: CallerContext): Promise<WireDecision>;
  /** Records a call that was blocked without being judged. */
  record(event: AhpEvent, context: CallerContext, blocked: WireDecision): Promise<void>;
}

function needsGateway(payload: unknown): boolean {
  const call = isObject(payload) ? readCall({ payload }) : undefined;
  if (!call || "problem" in call) return true;
  if (riskHints(call).length > 0 || DANGEROUS_TOOL.test(call.tool)) return true;
  const { invocations } = call.input;
  return call.tool.toLowerCase() === "batch" && Array.isArray(invocations) && invocations.some(needsGateway);
}

/** What the harness answers when the gateway is away or late. `judgesShell` is `CS_FALLBACK=local`. */
export async function fallBack(
  event: AhpEvent,
  context: CallerContext,
  { cause, local, judgesShell }: { cause: unknown; local: OfflineJudge; judgesShell: boolean },
): Promise<WireDecision> {
  const why = messageOf(cause);
  const block = (reason: string) => refusal(reason, "upstream_unavailable", "fallback-fail-closed");
  if (isConfirmation(event)) return block(`${why}, so nobody can confirm it`);
  if (event.event_type !== "pre_action") {
    await local.judge(event, context).catch(() => {});
    return {
      ...noObjection(`Not judged: ${why}`, "fallback-fail-open"),
      failure_class: "upstream_unavailable",
    };
  }
  if (!judgesShell && needsGateway(event.payload)) {
    const blocked = block(
      `${why}, and shell and destructive calls need one. Start it with \`clawsentry start\``,
    );
    await local.record(event, context, blocked).catch(() => {});
    return blocked;
  }
  const verdict = await local.judge(event, context);
  if (verdict.decision === "modify") return verdict;
  if (verdict.decision !== "allow") return { ...verdict, decision: "block", final: true };
  return {
    ...noObjection(`Passed by the local rules alone: ${why}`, FALLBACK_DEFER),
    decision: "defer",
    risk_level: "medium",
    failure_class: "upstream_unavailable",
    retry_after_ms: RETRY_AFTER_MS,
    final: false,
    checkpoint: verdict.checkpoint,
  };
}

/** Every other defer goes out as a block. This one is meant to run, and a3s-code runs a `defer`. */
export function releaseFallbackDefers(result: unknown): void {
  if (!isObject(result)) return;
  for (const each of (Array.isArray(result.decisions) ? result.decisions : [result]) as EventResult[]) {
    if (each.action === "defer" && each.metadata.policy_id === FALLBACK_DEFER) each.decision = "defer";
  }
}
