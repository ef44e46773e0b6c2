import type { RecordFilter, StoredRecord } from "@clawsentry/store";
import type { Context } from "../context.js";
import { inputOf } from "../record/build.js";
import { RULES_POLICY } from "../record/outcome.js";
import { cwdOf, iso } from "../record/views.js";
import type { Reports } from "../supervisor-types.js";
import type { RecordView, Replay } from "../wire/index.js";
import { decisionPage } from "./decisions.js";
import { rounded, windowOf } from "./window.js";

const EWMA_ALPHA = 0.3;

function recordView(record: StoredRecord): RecordView {
  const {
    input: _,
    less_command: __,
    offer: ___,
    trace_id,
    policy_id,
    source,
    failure,
    modified_input,
    dimensions,
    extra,
    ...meta
  } = record.detail;
  const l3 = meta.reviews?.find(({ tier }) => tier === "L3");
  const time = iso(record.at);
  return {
    record_id: record.id,
    recorded_at: time,
    event: {
      event_id: record.event_id,
      trace_id: trace_id ?? record.event_id,
      event_type: record.event_type,
      event_subtype: record.subtype,
      session_id: record.session_id,
      agent_id: record.agent_id,
      source_framework: record.framework,
      occurred_at: time,
      tool_name: record.tool,
      command: record.subject,
      payload: inputOf(record),
    },
    decision: {
      decision: record.verdict,
      reason: record.reason,
      risk_level: record.risk,
      policy_id: policy_id ?? RULES_POLICY,
      decision_source: source ?? "policy",
      failure_class: failure ?? "none",
      modified_payload: modified_input ?? null,
      final: record.verdict !== "defer",
    },
    risk_snapshot: {
      risk_level: record.risk,
      composite_score: record.score,
      dimensions: dimensions ?? null,
      classified_by: record.tier,
    },
    meta: { ...extra, ...meta, cwd: cwdOf(record), actual_tier: record.tier, caller_adapter: record.adapter },
    l3_trace: l3?.status === "completed" ? (l3.trace ?? null) : null,
  };
}

export function recordReports({
  store,
  now,
}: Context): Pick<Reports, "replay" | "page" | "postAction" | "decisions"> {
  async function replay(
    sessionId: string,
    windowSeconds: number | undefined,
    filter: RecordFilter,
  ): Promise<Replay> {
    const { since, stamp } = windowOf(now(), windowSeconds);
    const { records, next } = await store.records({ ...filter, sessionId, since });
    const paged = filter.order === "oldest";
    return {
      ...stamp,
      session_id: sessionId,
      record_count: records.length,
      records: (paged ? records : records.toReversed()).map(recordView),
      next_cursor: paged ? next : null,
    };
  }

  return {
    replay: (sessionId, { windowSeconds, limit } = {}) => replay(sessionId, windowSeconds, { limit }),
    page: (sessionId, { windowSeconds, limit, cursor } = {}) =>
      replay(sessionId, windowSeconds, { limit, cursor, order: "oldest" }),

    async postAction(sessionId, { windowSeconds, limit } = {}) {
      const { since, stamp } = windowOf(now(), windowSeconds);
      const { records } = await store.records({ sessionId, since, limit, eventType: "post_action" });
      const scores = records.toReversed().map(({ event_id, at, tool, score, detail }) => ({
        event_id,
        occurred_at: iso(at),
        tool_name: tool,
        score,
        patterns_matched: detail.patterns ?? [],
      }));
      const ewma = scores.reduce(
        (mean, { score }) => mean + EWMA_ALPHA * (score - mean),
        scores[0]?.score ?? 0,
      );
      return {
        ...stamp,
        session_id: sessionId,
        latest_post_action_score: scores.at(-1)?.score ?? 0,
        post_action_score_ewma: rounded(ewma),
        post_action_scores: scores,
      };
    },

    decisions: (filter) => decisionPage(store, filter),
  };
}
