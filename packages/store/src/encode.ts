import type { KnownSecrets } from "@clawsentry/effects/secrets";
import { RISKS, type Risk, type Tier } from "@clawsentry/engine";
import { KEPT, redactFields, redactRecord } from "./redact.js";
import type { Alert, Approval, EventType, LogEntry, NewNotice, NewRecord, StoredRecord } from "./rows.js";
import type { KeyedRow, LogRow, NewLogRow } from "./schema.js";

export const FLAGS = { reviewed: 1, checkpoint: 2 };

export const rankOf = (risk: Risk): number => RISKS.indexOf(risk);
export const riskOf = (rank: number): Risk => RISKS[rank] ?? "low";

/** PostgreSQL's text takes neither NUL nor half a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export function storable<Text extends string | null>(text: Text): Text {
  return (text === null ? null : text.replace(UNSTORABLE, "\ufffd")) as Text;
}

export function encodeRecord(raw: NewRecord, known?: KnownSecrets): NewLogRow {
  const record = redactRecord(raw, undefined, known);
  const { detail } = record;
  return {
    at: Math.round(record.at),
    session_id: storable(record.session_id),
    type: record.event_type,
    subtype: storable(record.subtype),
    agent_id: storable(record.agent_id),
    framework: storable(record.framework),
    adapter: storable(record.adapter),
    workspace: storable(record.workspace),
    tool: storable(record.tool),
    verdict: record.verdict,
    risk: rankOf(record.risk),
    tier: record.tier,
    score: record.score,
    flags: (detail.reviews?.length ? FLAGS.reviewed : 0) | (detail.checkpoint ? FLAGS.checkpoint : 0),
    event_id: storable(record.event_id),
    subject: storable(record.subject),
    reason: storable(record.reason),
    detail: JSON.stringify(detail),
    member: storable(detail.origin?.member ?? null),
    project: storable(detail.origin?.project ?? null),
  };
}

export function encodeNotice(notice: NewNotice, known?: KnownSecrets): NewLogRow {
  return {
    at: Math.round(notice.at),
    session_id: storable(notice.session_id),
    type: storable(notice.type),
    risk: rankOf(notice.risk),
    flags: 0,
    detail: JSON.stringify(redactFields(notice.fields, known)),
  };
}

export function decodeRecord(row: LogRow): StoredRecord {
  return {
    id: row.id,
    at: row.at,
    session_id: row.session_id,
    event_id: row.event_id ?? "",
    event_type: row.type as EventType,
    subtype: row.subtype,
    agent_id: row.agent_id,
    framework: row.framework,
    adapter: row.adapter,
    workspace: row.workspace,
    tool: row.tool,
    verdict: row.verdict ?? "allow",
    risk: riskOf(row.risk),
    tier: row.tier as Tier,
    score: row.score ?? 0,
    subject: row.subject ?? "",
    reason: row.reason ?? "",
    detail: JSON.parse(row.detail),
  };
}

export function decodeEntry(row: LogRow): LogEntry {
  if (row.verdict !== null) return decodeRecord(row);
  const { id, at, session_id, type } = row;
  return { id, at, session_id, type, risk: riskOf(row.risk), fields: JSON.parse(row.detail) };
}

export function encodeApproval(approval: Approval): KeyedRow {
  const clean: Approval = {
    ...approval,
    call: redactRecord(approval.call, KEPT.approval),
    resolution: redactFields(approval.resolution),
  };
  return {
    table: "approvals",
    row: {
      id: storable(approval.id),
      session_id: storable(approval.session_id),
      state: approval.state,
      expires_at: Math.round(approval.expires_at),
      body: JSON.stringify(clean),
    },
  };
}

export function encodeAlert(alert: Alert, known?: KnownSecrets): KeyedRow {
  const { id, session_id } = alert;
  return {
    table: "alerts",
    row: {
      id: storable(id),
      at: Math.round(alert.at),
      severity: rankOf(alert.severity),
      acknowledged: alert.acknowledged_at === null ? 0 : 1,
      body: JSON.stringify({ ...redactFields(alert, known), id, session_id }),
    },
  };
}
