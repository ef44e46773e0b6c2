import { verdictSchema } from "@clawsentry/ahp";
import { EVENT_TYPES } from "@clawsentry/ahp/wire";
import type { Reports } from "@clawsentry/supervisor";
import * as wire from "@clawsentry/supervisor/wire";
import * as v from "valibot";
import { json } from "../http/context.js";
import { route } from "../http/route.js";
import type { LlmUsage } from "../options.js";
import { count, moment, risk, word, yesOrNo } from "./fields.js";

const NO_USAGE: LlmUsage = {
  budget: {
    enabled: false,
    scope: "total",
    limit_tokens: 0,
    used_total_tokens: 0,
    remaining_tokens: null,
    exhausted: false,
  },
  calls: [],
  tokens: [],
};

const limit = count(1);

/** A report that takes `window_seconds`, and carries what the reviewing models have spent. */
function report<Entries extends v.ObjectEntries>(
  path: string,
  summary: string,
  response: { entries: v.ObjectEntries },
  entries: Entries,
  read: (
    reports: Reports,
    query: v.InferOutput<v.ObjectSchema<Entries, undefined>> & { windowSeconds?: number },
    id: string,
  ) => Promise<object>,
) {
  const spent = { budget: v.looseObject({}), llm_usage_snapshot: v.looseObject({}) };
  return route({
    method: "get",
    path,
    summary,
    needs: "read",
    query: v.object({ window_seconds: count(1, 604_800), ...(entries as v.ObjectEntries) }),
    response: v.object({ ...response.entries, ...spent }),
    async handle({ id, query }, { supervisor, llmUsage }) {
      const asked = { ...query, windowSeconds: query.window_seconds } as Parameters<typeof read>[1];
      const { budget, ...snapshot } = llmUsage?.() ?? NO_USAGE;
      return json({ ...(await read(supervisor.reports, asked, id)), budget, llm_usage_snapshot: snapshot });
    },
  });
}

export const reportRoutes = [
  report("/report/summary", "Totals, trend and posture", wire.summarySchema, {}, (reports, query) =>
    reports.summary(query),
  ),
  report(
    "/report/sessions",
    "Sessions, the riskiest first",
    wire.sessionListSchema,
    {
      status: v.optional(v.picklist(["active", "all"])),
      sort: v.optional(v.picklist(["risk_level", "last_event"])),
      min_risk: risk,
      limit,
    },
    (reports, query) => reports.sessions({ ...query, minRisk: query.min_risk }),
  ),
  report(
    "/report/session/:id",
    "A session's latest records",
    wire.replaySchema,
    { limit },
    (reports, query, id) => reports.replay(id, query),
  ),
  report(
    "/report/session/:id/page",
    "All of a session's records, a page at a time",
    wire.replaySchema,
    { limit, cursor: count(0) },
    (reports, query, id) => reports.page(id, query),
  ),
  report(
    "/report/session/:id/risk",
    "A session's risk dimensions and timeline",
    wire.sessionRiskSchema,
    { limit },
    (reports, query, id) => reports.risk(id, query),
  ),
  report(
    "/report/session/:id/post-action",
    "The scores of a session's tool output",
    wire.postActionScoresSchema,
    { limit },
    (reports, query, id) => reports.postAction(id, query),
  ),
  report(
    "/report/alerts",
    "Alerts, the newest first",
    wire.alertListSchema,
    { severity: risk, acknowledged: yesOrNo, limit },
    (reports, query) => reports.alerts(query),
  ),
  route({
    method: "get",
    path: "/report/decisions",
    summary: "Decisions on tool calls across sessions, the newest first",
    needs: "read",
    query: v.object({
      session_id: word,
      event_id: word,
      agent_id: word,
      member: word,
      project: word,
      tool: word,
      decision: v.optional(verdictSchema),
      event_type: v.optional(v.picklist([...EVENT_TYPES, "confirmation", "all"]), "pre_action"),
      risk,
      min_risk: risk,
      q: word,
      reviewed: yesOrNo,
      checkpoint: yesOrNo,
      findings: yesOrNo,
      fold: yesOrNo,
      since: moment,
      until: moment,
      before: count(0),
      cursor: count(0),
      limit,
    }),
    response: wire.decisionPageSchema,
    handle: ({ query }, { supervisor }) =>
      supervisor.reports.decisions({
        sessionId: query.session_id,
        eventId: query.event_id,
        agentId: query.agent_id,
        member: query.member,
        project: query.project,
        tool: query.tool,
        verdict: query.decision,
        eventType: query.event_type === "all" ? undefined : query.event_type,
        risk: query.risk,
        minRisk: query.min_risk,
        text: query.q,
        reviewed: query.reviewed,
        checkpoint: query.checkpoint,
        findings: query.findings,
        fold: query.fold,
        since: query.since,
        until: query.until,
        cursor: query.cursor ?? query.before,
        limit: query.limit,
      }),
  }),
];
