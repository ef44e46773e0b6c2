import { clearInjectionAlert, StateDraft } from "@clawsentry/engine";
import { enforcementStatus, releaseSession } from "@clawsentry/session-enforcement";
import type { Answers } from "./approvals/answers.js";
import type { Context } from "./context.js";
import { notify } from "./publish.js";
import { iso } from "./record/views.js";
import type { Enforcement } from "./wire/index.js";

/** A guard keeps its entries under keys that start with its name. */
const GUARD = "session-enforcement";

const QUARANTINE_ENDS = ["quarantine_released", "released"] as const;

const isoOrNull = (time: number | undefined) => (time === undefined ? null : iso(time));

/** Reads the state of many sessions at once, and gives a function that tells of each. */
export async function readEnforcement(
  { store, now }: Context,
  sessionIds: readonly string[],
): Promise<(sessionId: string) => Enforcement> {
  const states = await store.stateOf(sessionIds, GUARD);
  return (sessionId) => {
    const state = new StateDraft(states.get(sessionId));
    const { enforced, lastHighRiskAt, highRiskCount } = enforcementStatus(state, now());
    const since = isoOrNull(enforced?.since);
    return {
      session_id: sessionId,
      state: enforced ? "enforced" : "normal",
      action: enforced?.action ?? null,
      cause: enforced?.cause ?? null,
      triggered_at: since,
      expires_at: isoOrNull(enforced?.until),
      last_high_risk_at: isoOrNull(lastHighRiskAt),
      high_risk_count: highRiskCount,
      quarantine: enforced?.action === "block" ? { state: "quarantined", since } : null,
    };
  };
}

function endEnforcement({ store, now }: Context, sessionId: string, by: string): Promise<boolean> {
  return store.transact(sessionId, (tx) => {
    const at = now();
    const action = enforcementStatus(tx.state, at).enforced?.action;
    const alerted = clearInjectionAlert(tx.state, at);
    if (!releaseSession(tx.state, at) && !alerted) return false;
    const change = { action: action ?? null, high_risk_count: 0, released_by: by };
    for (const state of action === "block" ? QUARANTINE_ENDS : (["released"] as const)) {
      notify(tx, { at, session_id: sessionId, risk: "low" }, "session_enforcement_change", {
        state,
        ...change,
      });
    }
    return true;
  });
}

/** Frees the session, and with it the calls that wait only because it was under enforcement or had read an injection. */
export async function release(context: Context, answers: Answers, sessionId: string, by: string) {
  if (!(await endEnforcement(context, sessionId, by))) return false;
  const freed = (await context.store.openApprovals({ sessionId })).filter(({ call }) => {
    const stopping = call.detail.findings?.filter(({ verdict }) => verdict !== "allow") ?? [];
    return (
      stopping.length > 0 &&
      stopping.every(({ rule }) => rule.startsWith(GUARD) || rule === "after-injection")
    );
  });
  await Promise.all(freed.map((approval) => answers.withdraw(approval, by, "the session was released")));
  return true;
}
