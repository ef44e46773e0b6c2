import { riskAtLeast } from "@clawsentry/engine";
import type { Approval, Store, StoredRecord } from "@clawsentry/store";
import { answerView, decisionView } from "../record/views.js";
import type { DecisionFilter } from "../supervisor-types.js";
import type { DecisionPage } from "../wire/index.js";

const MAX_FINDINGS = 1000;

async function approvalsOf(store: Store, records: readonly StoredRecord[]): Promise<Map<string, Approval>> {
  const ids = [...new Set(records.flatMap(({ detail }) => detail.approval_id ?? []))];
  return new Map((ids.length > 0 ? await store.approvals(ids) : []).map((each) => [each.id, each]));
}

/** The worst finding in each call's output, by the call's event. */
async function outputsOf(store: Store, records: readonly StoredRecord[], sessionId?: string) {
  const outputs = new Map<string, StoredRecord>();
  if (records.length === 0) return outputs;
  const since = Math.min(...records.map(({ at }) => at));
  const found = await store.records({
    sessionId,
    since,
    findings: true,
    order: "oldest",
    limit: MAX_FINDINGS,
  });
  for (const output of found.records) {
    const key = `${output.session_id}\0${output.detail.call_event_id}`;
    const known = outputs.get(key);
    if (!known || !riskAtLeast(known.risk, output.risk)) outputs.set(key, output);
  }
  return outputs;
}

/** A page of records, each with what came after its verdict: an operator's answer, and findings in its output. */
export async function decisionPage(
  store: Store,
  { fold, ...filter }: DecisionFilter = {},
): Promise<DecisionPage> {
  const page: DecisionPage = { decisions: [], next_cursor: null };
  let { cursor } = filter;
  // A call that was retried very often can fill a whole page with records that are folded away.
  do {
    const { records, next } = await store.records({ ...filter, cursor });
    const approvals = await approvalsOf(store, records);
    const outputs = await outputsOf(store, records, filter.sessionId);
    for (const record of records) {
      const approval = approvals.get(record.detail.approval_id ?? "");
      if (fold && approval && record.verdict === "defer") {
        const retry = record.event_id !== approval.call.event_id;
        if (retry || (approval.heard && filter.verdict !== "defer")) continue;
      }
      const output = outputs.get(`${record.session_id}\0${record.event_id}`);
      page.decisions.push({
        ...decisionView(record),
        approval: approval && answerView(approval),
        output: output && { risk_level: output.risk, reason: output.reason },
      });
    }
    page.next_cursor = next;
    cursor = next ?? undefined;
  } while (cursor !== undefined && page.decisions.length < (filter.limit ?? 0) / 2 && fold);
  return page;
}
