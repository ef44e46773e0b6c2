import type { RecordFilter, Store, StoredRecord } from "@clawsentry/store";
import { UsageError } from "../usage-error.js";

const PAGE = 1000;
const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const LONGEST_MS = 100 * 365 * SECONDS.d * 1000;

function millisecondsIn(text: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
  return unit ? Math.round(Number(amount) * SECONDS[unit as keyof typeof SECONDS] * 1000) : undefined;
}

/** `90m`, `2h` or `7d`, in milliseconds. */
export function parseDuration(text: string): number {
  const length = millisecondsIn(text);
  if (length && length <= LONGEST_MS) return length;
  throw new UsageError(
    `"${text}" is no length of time. Use a form such as 30m, 12h or 7d, of at most 100 years.`,
  );
}

/** `90m`, `2h` or `7d` before now, or an ISO 8601 date or time. Epoch milliseconds. */
export function parseMoment(text: string, now = Date.now()): number {
  const ago = millisecondsIn(text);
  if (ago !== undefined) return now - ago;
  // Any other spelling of a date, such as 01/02/2027, means different days to different people.
  const time = /^\d{4}-\d\d-\d\d([T ]|$)/i.test(text.trim()) ? Date.parse(text.trim()) : Number.NaN;
  if (Number.isNaN(time))
    throw new UsageError(`"${text}" is no time. Use a form such as 30m, 2h, 7d or 2027-01-31.`);
  return time;
}

function toRow(record: StoredRecord) {
  const { detail } = record;
  return {
    record_id: record.id,
    timestamp: new Date(record.at).toISOString(),
    session_id: record.session_id,
    agent_id: record.agent_id,
    source_framework: record.framework,
    event_type: record.event_type,
    tool_name: record.tool,
    decision: record.verdict,
    risk_level: record.risk,
    actual_tier: record.tier,
    command: record.subject,
    reason: record.reason,
    rules: detail.findings?.map(({ rule }) => rule) ?? [],
    approval_id: detail.approval_id ?? null,
    granted_by: detail.grant?.by ?? null,
    checkpoint: detail.checkpoint ?? null,
    principal: detail.principal ?? null,
    shadowed: detail.shadowed ?? null,
    member: detail.origin?.member ?? null,
    machine: detail.origin?.machine ?? null,
    project: detail.origin?.project ?? record.workspace,
  };
}

export type Row = ReturnType<typeof toRow>;

/** The matching records a page at a time, newest first unless the filter says otherwise. A limit of 0 is all of them. */
export async function* recordPages(store: Pick<Store, "records">, filter: RecordFilter) {
  let left = filter.limit || Number.POSITIVE_INFINITY;
  let cursor: number | undefined;
  do {
    const { records, next } = await store.records({ ...filter, cursor, limit: Math.min(left, PAGE) });
    if (records.length > 0) yield records;
    left -= records.length;
    cursor = next ?? undefined;
  } while (cursor !== undefined && left > 0);
}

export async function* pagesOf(store: Pick<Store, "records">, filter: RecordFilter): AsyncGenerator<Row[]> {
  for await (const records of recordPages(store, filter)) yield records.map(toRow);
}
