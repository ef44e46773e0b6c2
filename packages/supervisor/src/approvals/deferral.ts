import { sha256 } from "@clawsentry/common/crypto";
import type { Decision } from "@clawsentry/engine";
import type { Approval, Resolution } from "@clawsentry/store";
import type { AgentEvent, Outcome } from "../events.js";
import { APPROVAL_POLICY, UNATTENDED_POLICY } from "../record/outcome.js";

/** An agent's own question is not judged. It waits for an operator as a deferred call does. */
export function confirmationDecision(event: Extract<AgentEvent, { type: "confirmation" }>): Decision {
  const question = JSON.stringify(["confirmation", event.text, event.payload]);
  return {
    verdict: "defer",
    risk: "medium",
    reason: "the agent asks for confirmation",
    rules: [],
    findings: [],
    effects: [],
    subject: event.text,
    tier: "L1",
    dimensions: { d1: 0, d2: 0, d3: 0, d4: 0, d5: 0, d6: 0 },
    score: 0,
    notices: [],
    fingerprint: sha256(question),
  };
}

/** What a defer becomes after an answer that needs no second look from the engine. */
export function answered(
  { retryAfterMs: _, ...deferred }: Outcome,
  approvalId: string,
  state: Approval["state"],
  { decision, by, reason }: Resolution,
): Outcome {
  // A guard that blocks the retry by itself keeps its name on the verdict.
  const policyId = deferred.verdict === "block" ? deferred.policyId : APPROVAL_POLICY;
  const outcome = { ...deferred, approvalId, policyId };
  if (state === "timeout") {
    const why = `nobody answered approval ${approvalId} in time, so it is denied: ${deferred.reason}`;
    return { ...outcome, verdict: "block", reason: why, source: "system", failure: "approval_timeout" };
  }
  const denied = decision === "deny";
  const message = reason ?? (denied ? deferred.reason : undefined);
  return {
    ...outcome,
    verdict: denied ? "block" : "allow",
    reason: `${denied ? "denied" : "confirmed"} by ${by}${message ? `: ${message}` : ""}`,
    source: "operator",
  };
}

export function queueFull({ retryAfterMs: _, ...deferred }: Outcome, cap: number): Outcome {
  return {
    ...deferred,
    verdict: "block",
    reason: `${cap} approvals are open already, so this cannot wait for one: ${deferred.reason}`,
    source: "system",
    policyId: APPROVAL_POLICY,
    failure: "approval_queue_full",
  };
}

export function unattended({ retryAfterMs: _, ...deferred }: Outcome): Outcome {
  const advice = "Do not look for another way to do it. Go on with other work, and tell the user at the end";
  return {
    ...deferred,
    verdict: "block",
    reason: `${deferred.reason.replace(/\.$/, "")}. That needs a person, and nobody is here to ask. ${advice}`,
    source: "system",
    policyId: UNATTENDED_POLICY,
  };
}

/** The answer that closes an approval whose call has passed by itself, as after a change of policy. */
export const NO_LONGER_STOPPED = {
  decision: "allow-once",
  by: "system",
  reason: "nothing stopped the call when it was tried again",
} as const;
