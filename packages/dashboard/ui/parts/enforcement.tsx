import type { SessionRisk } from "@clawsentry/supervisor/wire";
import { useContext, useEffect } from "preact/hooks";
import { request, sessionRoute } from "../gateway/request.js";
import { type Resource, useAction } from "../gateway/resource.js";
import { InboxContext } from "../shell/inbox.js";
import { count } from "./labels.js";
import { Problem } from "./layout.js";
import { TimeLeft } from "./time.js";

const ENFORCED: Record<string, string> = {
  block: "Every call is blocked",
  defer: "Every call needs approval",
  l3_require: "Every call needs an L3 review",
};
const DAY_MS = 86_400_000;

/** Why a session is held back, and for how long. Nothing while it is not. */
export function Enforcement({ session }: { session: Resource<SessionRisk> }) {
  const { operator } = useContext(InboxContext);
  const { busy, error, run } = useAction();
  const enforcement = session.data?.enforcement;
  const until = enforcement?.expires_at;
  // A cooldown ends with no event.
  useEffect(() => {
    if (!until) return;
    const timer = setTimeout(session.refresh, Math.min(DAY_MS, Date.parse(until) - Date.now()));
    return () => clearTimeout(timer);
  }, [session.data]);
  if (enforcement?.state !== "enforced") return null;

  const { session_id, action, cause, high_risk_count: calls } = enforcement;
  const release = () =>
    run(async () => {
      await request(sessionRoute(session_id, "enforcement"), { action: "release", released_by: "dashboard" });
      session.refresh();
    });
  return (
    <div class="banner">
      <div>
        <strong>Under enforcement,</strong> because it{" "}
        {cause === "finding"
          ? "read injected instructions or a leaked secret"
          : `made ${count(calls)} high-risk ${calls === 1 ? "call" : "calls"}`}
        . {ENFORCED[action ?? ""]} until {until && "the cooldown ends or "}an operator releases it.{" "}
        {until && <TimeLeft until={until} ends="Released" />}
        <Problem>{error}</Problem>
      </div>
      {operator && (
        <button type="button" disabled={busy} onClick={release}>
          Release session
        </button>
      )}
    </div>
  );
}
