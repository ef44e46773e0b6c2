import { type Dimensions, type Risk, riskAtLeast } from "@clawsentry/engine";
import type { Alert, NewNotice, NewRecord, Transaction } from "@clawsentry/store";
import { redactFields } from "@clawsentry/store/redact";
import { published } from "./record/views.js";
import type { StreamEventFields } from "./wire/index.js";

const PEAK_RISK = "supervisor:risk";
export const PEAK_DIMENSIONS = "supervisor:dimensions";
const ALERT_COMMAND_CHARS = 512;
const ALERT_METRIC = "session_risk_escalation";

export function notify<Type extends keyof StreamEventFields>(
  tx: Transaction,
  { at, session_id, risk }: Pick<NewRecord, "at" | "session_id" | "risk">,
  type: Type,
  fields: StreamEventFields[Type],
): void {
  tx.notice({ at, session_id, risk, type, fields });
}

export function addAlert(
  tx: Transaction,
  about: Pick<NewRecord, "at" | "session_id" | "risk">,
  content: Pick<Alert, "metric" | "message" | "details">,
): void {
  const { at, session_id, risk } = about;
  const { metric, message } = content;
  const id = `alert-${crypto.randomUUID().slice(-12)}`;
  tx.putAlert({
    id,
    at,
    session_id,
    severity: risk,
    ...content,
    acknowledged_by: null,
    acknowledged_at: null,
  });
  notify(tx, about, "alert", { alert_id: id, severity: risk, metric, current_risk: risk, message });
}

function raiseAlert(tx: Transaction, record: NewRecord, previous: Risk): void {
  const { risk, tool, event_id, event_type, verdict, reason, subject, detail } = published(record);
  addAlert(tx, record, {
    metric: ALERT_METRIC,
    message: `${tool ?? event_type}: ${reason}`,
    details: {
      event_id,
      call_event_id: detail.call_event_id,
      tool_name: tool,
      command: redactFields(subject, record.secrets, { left: ALERT_COMMAND_CHARS, cut: false }),
      decision: verdict,
      previous_risk: previous,
      current_risk: risk,
    },
  });
}

/** Gives `peak` itself when none of `more` is higher. */
export function highest(peak: Dimensions, more: Dimensions): Dimensions {
  let raised = peak;
  for (const name of Object.keys(more) as (keyof Dimensions)[]) {
    if (more[name] > raised[name]) raised = { ...raised, [name]: more[name] };
  }
  return raised;
}

function keepPeak({ state }: Transaction, dimensions: Dimensions): void {
  const known = state.get(PEAK_DIMENSIONS) as Dimensions | undefined;
  const peak = highest(known ?? dimensions, dimensions);
  if (peak !== known) state.set(PEAK_DIMENSIONS, peak);
}

/** Writes a record with the events that follow from it. `repeat`: the same call has had its alert. */
export function publish(
  tx: Transaction,
  record: NewRecord,
  notices: readonly NewNotice[],
  repeat: boolean,
): void {
  const known = tx.state.get(PEAK_RISK) as Risk | undefined;
  const previous = known ?? "low";
  const rose = !riskAtLeast(previous, record.risk);
  if (!known || rose) tx.state.set(PEAK_RISK, record.risk);
  if (record.detail.dimensions) keepPeak(tx, record.detail.dimensions);

  if (!known)
    notify(tx, record, "session_start", { agent_id: record.agent_id, source_framework: record.framework });
  tx.record(record);
  for (const notice of notices) tx.notice(notice);
  if (rose) {
    notify(tx, record, "session_risk_change", {
      previous_risk: previous,
      current_risk: record.risk,
      trigger_event: record.event_id,
    });
  }
  if (!repeat && riskAtLeast(record.risk, "high")) raiseAlert(tx, record, previous);
}
