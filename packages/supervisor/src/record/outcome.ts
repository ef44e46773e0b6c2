import type { Decision, ScanResult } from "@clawsentry/engine";
import type { Outcome } from "../events.js";

export const APPROVAL_POLICY = "defer-bridge";
export const UNATTENDED_POLICY = "unattended";
export const RULES_POLICY = "l1-rule-engine";
const RETRY_AFTER_MS = 1000;
const FINDINGS: Record<ScanResult["patterns"][number], string> = {
  indirect_injection: "instructions aimed at the agent",
  exfiltration: "a request to send private data out",
  secret_exposure: "a secret",
  obfuscation: "hidden or encoded text",
};

export function newEventId(): string {
  return crypto.randomUUID();
}

/** Tells the agent how to go on from a call that waits for an operator. */
export function retryReason(reason: string, approvalId: string, operatorsOnly?: boolean): string {
  const who = operatorsOnly
    ? ` Only a team's operator can grant it, with \`clawsentry approve ${approvalId}\` at the team's gateway.`
    : "";
  return (
    `${reason.replace(/\.$/, "")}. Approval ${approvalId} is waiting for an operator: ` +
    `tell the user, and retry this same call once it is granted.${who}`
  );
}

export function decided(eventId: string, decision: Decision): Outcome {
  const { verdict, risk, tier, reason, safer, grant, input } = decision;
  const [cause] = decision.findings;
  const byRules = !cause || cause.source === "rule" || cause.verdict === "allow";
  const outcome: Outcome = {
    eventId,
    verdict,
    risk,
    tier,
    reason,
    source: grant ? "operator" : cause?.source === "system" ? "system" : "policy",
    policyId: grant ? APPROVAL_POLICY : byRules ? RULES_POLICY : cause.rule,
    decision,
  };
  if (safer !== undefined) outcome.safer = safer;
  if (input !== undefined) outcome.input = input;
  if (grant?.approvalId) outcome.approvalId = grant.approvalId;
  if (verdict === "defer") outcome.retryAfterMs = RETRY_AFTER_MS;
  return outcome;
}

/** Only calls are refused. What a scan finds makes the session's later calls stricter. */
export function observed(eventId: string, scan?: ScanResult): Outcome {
  const found = scan && scan.patterns.length > 0;
  return {
    eventId,
    verdict: "allow",
    risk: scan?.risk ?? "low",
    tier: "L1",
    reason: found
      ? `Found ${scan.patterns.map((pattern) => FINDINGS[pattern]).join(", and ")}`
      : (scan?.loss?.message ?? "recorded"),
    source: "policy",
    policyId: RULES_POLICY,
    scan,
  };
}

export function refused(eventId: string, failure: NonNullable<Outcome["failure"]>, reason: string): Outcome {
  return {
    eventId,
    verdict: "block",
    risk: failure === "upstream_unavailable" ? "high" : "medium",
    tier: "L1",
    reason,
    source: "system",
    policyId: failure.replace(/_/g, "-"),
    failure,
  };
}
