import type { Alert, Approval, LogEntry, NewRecord, Store } from "@clawsentry/store";
import { redactRecord } from "@clawsentry/store/redact";
import { MAX_LABEL, MAX_REPORTED } from "../wire/index.js";

/** A batch ends once it is this large, and its last entry's rows must still fit within a request's limits. */
const FULL = { bytes: 1_000_000, values: 50_000 };
const LARGEST_APPROVAL = { bytes: 4_000_000, values: 50_000 };

type Size = typeof FULL;

export interface Batch {
  entries: LogEntry[];
  approvals: Approval[];
  alerts: Alert[];
  /** More entries wait. */
  isCut: boolean;
}

function sizeOf(row: unknown): Size {
  let values = 0;
  const text = JSON.stringify(row, (_key, value) => {
    values++;
    return value;
  });
  return { bytes: Buffer.byteLength(text), values };
}

const exceeds = (size: Size, limit: Size) => size.bytes > limit.bytes || size.values > limit.values;

/** The input of a call that writes holds the file, which stays here unless a person must judge it. */
function withoutFiles<Row extends NewRecord>(record: Row): Row {
  if (record.verdict !== "allow") return record;
  const { input, less_command, ...detail } = record.detail;
  if (/patch/i.test(record.tool ?? "") && record.subject.includes("*** Begin Patch")) {
    const subject = record.subject.match(/^\*\*\* .*/gm)?.join("\n") ?? "";
    const findings = detail.findings?.map(({ span: _, ...finding }) => finding);
    return { ...record, subject, detail: { ...detail, findings } };
  }
  // With no input, a record's subject stands for its command.
  return { ...record, detail: input === undefined || less_command ? detail : { ...detail, input: null } };
}

/** The store's own log is the queue, so nothing is written twice and nothing is lost while the gateway is away. */
export async function readBatch(
  store: Store,
  after: number,
  projectOf: (workspace: string) => string,
): Promise<Batch> {
  const projects = new Map<string, string>();
  function originOf(workspace: string | null | undefined) {
    if (workspace && !projects.has(workspace))
      projects.set(workspace, projectOf(workspace).slice(-MAX_LABEL));
    return { member: "", machine: "", project: projects.get(workspace ?? "") };
  }
  const placed = <Row extends NewRecord>(record: Row): Row => ({
    ...record,
    detail: { ...record.detail, origin: originOf(record.workspace) },
  });
  const logged = await store.log(after, MAX_REPORTED);
  const batch: Batch = { entries: [], approvals: [], alerts: [], isCut: logged.length === MAX_REPORTED };
  const size = { bytes: 0, values: 0 };
  const add = <Row>(rows: Row[], row: Row) => {
    const { bytes, values } = sizeOf(row);
    rows.push(row);
    size.bytes += bytes;
    size.values += values;
  };

  for (const entry of logged) {
    if (exceeds(size, FULL)) return { ...batch, isCut: true };
    add(batch.entries, "verdict" in entry ? placed(withoutFiles(entry)) : entry);

    const { approval_id: approvalId, alert_id: alertId }: { approval_id?: unknown; alert_id?: unknown } =
      "verdict" in entry ? entry.detail : entry.fields;
    const isNew = typeof approvalId === "string" && !batch.approvals.some(({ id }) => id === approvalId);
    const approval = isNew && (await store.approval(approvalId));
    if (approval) {
      // One that is too large goes cut short as its record is, and marked so.
      const call = exceeds(sizeOf(approval), LARGEST_APPROVAL) ? redactRecord(approval.call) : approval.call;
      add(batch.approvals, { ...approval, call: placed(call) });
    }
    const alert = typeof alertId === "string" && (await store.alert(alertId));
    if (!alert) continue;
    const [latest] = (await store.records({ sessionId: alert.session_id, limit: 1 })).records;
    add(batch.alerts, { ...alert, details: { ...alert.details, origin: originOf(latest?.workspace) } });
  }
  return batch;
}
