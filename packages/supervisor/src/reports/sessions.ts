import type { Dimensions } from "@clawsentry/engine";
import type { SessionTotals } from "@clawsentry/store";
import type { Context } from "../context.js";
import { readEnforcement } from "../enforcement.js";
import { highest, PEAK_DIMENSIONS } from "../publish.js";
import { iso } from "../record/views.js";
import type { Reports } from "../supervisor-types.js";
import type { Enforcement, SessionView } from "../wire/index.js";
import { rounded, windowOf } from "./window.js";

const NO_DIMENSIONS: Dimensions = { d1: 0, d2: 0, d3: 0, d4: 0, d5: 0, d6: 0 };
/** A change of score smaller than this is flat. */
const VELOCITY_STEP = 0.25;

function sessionView(session: SessionTotals | undefined, enforcement: Enforcement): SessionView {
  const change = session ? session.latest_score - session.previous_score : 0;
  return {
    session_id: enforcement.session_id,
    agent_id: session?.agent_id ?? null,
    source_framework: session?.framework ?? null,
    caller_adapter: session?.adapter ?? null,
    workspace_root: session?.workspace ?? null,
    status: !session || session.ended ? "ended" : "active",
    current_risk_level: session?.risk ?? "low",
    cumulative_score: rounded(session?.cumulative_score ?? 0),
    latest_composite_score: session?.latest_score ?? 0,
    session_risk_ewma: rounded(session?.score_ewma ?? 0),
    risk_velocity: change > VELOCITY_STEP ? "up" : change < -VELOCITY_STEP ? "down" : "flat",
    event_count: session?.events ?? 0,
    high_risk_event_count: session?.high_risk_events ?? 0,
    decision_distribution: session?.verdicts ?? {},
    first_event_at: session ? iso(session.first_at) : null,
    last_event_at: session ? iso(session.last_at) : null,
    enforcement,
    quarantine: enforcement.quarantine,
  };
}

export function sessionReports(context: Context): Pick<Reports, "sessions" | "risk"> {
  const { store, now } = context;
  return {
    async sessions({ windowSeconds, status, ...filter } = {}) {
      const { since, stamp } = windowOf(now(), windowSeconds);
      const sessions = await store.sessions({ ...filter, active: status !== "all", since });
      const [totals] = await store.totals([since]);
      const ids = sessions.map(({ session_id }) => session_id);
      const enforcement = await readEnforcement(context, ids);
      return {
        ...stamp,
        total_active: totals?.active_sessions ?? 0,
        sessions: sessions.map((session) => sessionView(session, enforcement(session.session_id))),
      };
    },

    async risk(sessionId, { windowSeconds, limit } = {}) {
      const { since, stamp } = windowOf(now(), windowSeconds);
      const session = await store.session(sessionId);
      const { records } = await store.records({ sessionId, since, limit });
      const enforcement = await readEnforcement(context, [sessionId]);
      const calls = records.filter(({ event_type }) => event_type === "pre_action");
      const scored = calls.flatMap(({ detail }) => detail.dimensions ?? []);
      const state =
        since > 0 ? undefined : (await store.stateOf([sessionId], PEAK_DIMENSIONS)).get(sessionId);
      const peak = scored.reduce(highest, (state?.get(PEAK_DIMENSIONS) as Dimensions) ?? NO_DIMENSIONS);
      const hints = records.flatMap(
        ({ detail }) => detail.patterns ?? detail.findings?.map(({ rule }) => rule) ?? [],
      );
      return {
        ...stamp,
        ...sessionView(session, enforcement(sessionId)),
        dimensions_latest: scored[0] ?? NO_DIMENSIONS,
        dimensions_peak: peak,
        risk_timeline: records.toReversed().map((record) => ({
          event_id: record.event_id,
          occurred_at: iso(record.at),
          risk_level: record.risk,
          composite_score: record.score,
          tool_name: record.tool,
          decision: record.verdict,
          actual_tier: record.tier,
          classified_by: record.tier,
        })),
        risk_hints_seen: [...new Set(hints)].sort(),
        tools_used: Object.keys(session?.tools ?? {}).sort(),
        actual_tier_distribution: session?.tiers ?? {},
      };
    },
  };
}
