// A session's state names its open approvals, so that joining and closing one are as atomic as any other
// change to the session, on one gateway or many.
import type { SessionState } from "@clawsentry/engine";
import type { Approval, Resolution, Transaction } from "@clawsentry/store";
import { notify } from "../publish.js";
import { approvalView, published } from "../record/views.js";

const openKey = (fingerprint: string) => `supervisor:open:${fingerprint}`;
const answerKey = (fingerprint: string) => `supervisor:answer:${fingerprint}`;

interface Open {
  id: string;
  expiresAt: number;
}

/** An answer that the agent has yet to hear, where the engine does not keep it as a grant. */
export interface KeptAnswer extends Resolution {
  approvalId: string;
  expiresAt: number;
}

export function newApprovalId(): string {
  return `cs-defer-${crypto.randomUUID().slice(-12)}`;
}

export function openApprovalId(state: SessionState, fingerprint: string, at: number): string | undefined {
  const open = state.get(openKey(fingerprint)) as Open | undefined;
  return open && at < open.expiresAt ? open.id : undefined;
}

function markOpen(state: SessionState, fingerprint: string, open: Open): void {
  state.set(openKey(fingerprint), open);
}

/** Returns false when a later approval has taken this one's place for its call. */
function markClosed(state: SessionState, { id, fingerprint }: Pick<Approval, "id" | "fingerprint">): boolean {
  const open = state.get(openKey(fingerprint)) as Open | undefined;
  if (open && open.id !== id) return false;
  state.delete(openKey(fingerprint));
  return true;
}

export function openApproval(tx: Transaction, approval: Approval): void {
  markOpen(tx.state, approval.fingerprint, { id: approval.id, expiresAt: approval.expires_at });
  tx.putApproval(approval);
  const view = approvalView({ ...approval, call: published(approval.call) });
  notify(tx, approval.call, "defer_pending", {
    approval_id: view.approval_id,
    approval_kind: view.approval_kind,
    approval_state: view.approval_state,
    event_id: view.event_id,
    tool_name: view.tool_name,
    reason: view.reason,
    risk_level: view.risk_level,
    timeout_s: view.timeout_s,
    expires_at: view.expires_at,
    anti_bypass: view.anti_bypass,
    command: view.command,
  });
}

/** Returns false when a later approval has taken this one's place for its call. */
export function closeApproval(
  tx: Transaction,
  approval: Approval,
  state: "resolved" | "timeout",
  resolution: Resolution,
): boolean {
  tx.putApproval({ ...approval, state, resolution });
  notify(tx, { ...approval.call, at: resolution.at }, "defer_resolved", {
    approval_id: approval.id,
    approval_state: state,
    resolved_decision: resolution.decision,
    resolved_reason: resolution.reason ?? "",
    resolved_by: resolution.by,
  });
  return markClosed(tx.state, approval);
}

export function keepAnswer(state: SessionState, fingerprint: string, answer: KeptAnswer): void {
  state.set(answerKey(fingerprint), answer);
}

/** Each answer is heard once, but for one that holds for the session. */
export function takeAnswer(state: SessionState, fingerprint: string, at: number): KeptAnswer | undefined {
  const answer = state.get(answerKey(fingerprint)) as KeptAnswer | undefined;
  if (!answer || answer.decision === "allow-session") return answer;
  state.delete(answerKey(fingerprint));
  return at < answer.expiresAt ? answer : undefined;
}
