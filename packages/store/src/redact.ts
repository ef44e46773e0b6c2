import {
  type KnownSecrets,
  redact,
  redactDeep,
  redactKeepingSpans,
  secretsOf,
} from "@clawsentry/effects/secrets";
import type { NewRecord, RecordDetail } from "./rows.js";

/** How many characters are kept of a call's subject, and as many of its input. */
export const KEPT = { allowed: 4096, stopped: 65_536, approval: 1_048_576 };
const KEPT_LABEL = 512;
const KEPT_FIELDS = 65_536;
const MAX_DEPTH = 32;
/** Text is redacted this far past a cut, so that a secret which straddles it is still recognised. */
const OVERSHOOT = 8192;
const CUT = "…";

function cut(redacted: string, limit: number): string {
  return redacted.slice(0, limit).replace(/[\ud800-\udbff]$/, "") + CUT;
}

function redactStart(text: string, limit: number, known?: KnownSecrets): string {
  if (text.length <= limit) return redact(text, known);
  const clean = redact(text.slice(0, limit + OVERSHOOT), known);
  // Where redaction pulled the overshoot's own end back within the limit, that end may be half a secret.
  const overshot = text.length > limit + OVERSHOOT;
  return cut(clean, overshot ? Math.max(0, Math.min(limit, clean.length - KEPT_LABEL)) : limit);
}

interface Room {
  left: number;
  cut: boolean;
}

/** Shortens a JSON value to about `room.left` characters, so that the work on it is bounded too. */
function shorten(value: unknown, room: Room, known?: KnownSecrets, depth = 0): unknown {
  if (typeof value === "string") {
    // A long first field must not crowd out the short ones that say what it is for.
    const limit = Math.max(room.left, KEPT_LABEL);
    room.left -= Math.min(value.length, limit) + 2;
    if (value.length <= limit) return value;
    room.cut = true;
    return redactStart(value, limit, known);
  }
  room.left -= 4;
  if (typeof value !== "object" || value === null) return typeof value === "bigint" ? String(value) : value;
  if (depth >= MAX_DEPTH) {
    room.cut = true;
    return CUT;
  }
  const kept: [string, unknown][] = [];
  const isList = Array.isArray(value);
  for (const key of isList ? value.keys() : Object.keys(value)) {
    if (room.left < -KEPT.allowed) {
      room.cut = true;
      break;
    }
    const name = isList ? "" : (shorten(key, room, known) as string);
    kept.push([name, shorten((value as Record<string, unknown>)[key], room, known, depth + 1)]);
  }
  return isList ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

/** Redacts a JSON value of any size or depth. */
export function redactFields<Value>(
  value: Value,
  known?: KnownSecrets,
  room: Room = { left: KEPT_FIELDS, cut: false },
): Value {
  return redactDeep(shorten(value, room, known) as Value, known);
}

function redactLabel(label: string | null): string | null {
  return label === null ? null : redactStart(label, KEPT_LABEL);
}

/** All but the input, which has a limit of its own. Dimensions are numbers, and in every record. */
function redactDetail(detail: RecordDetail, known: KnownSecrets): RecordDetail {
  const clean: Record<string, unknown> = {};
  for (const key in detail) {
    const value = detail[key as keyof RecordDetail];
    if (value === undefined || key === "input") continue;
    if (key === "dimensions") clean[key] = value;
    // Under its own key, which says whether it is prose. A folder must stay as it is, and an offer comes redacted.
    else clean[key] = redactFields({ [key]: value }, key === "cwd" || key === "offer" ? [] : known)[key];
  }
  return clean;
}

function limitFor({ verdict }: NewRecord): number {
  return verdict === "allow" ? KEPT.allowed : KEPT.stopped;
}

/** The secrets of a record's call, as far as its text is kept. */
export function secretsOfRecord(record: NewRecord, limit = limitFor(record)): KnownSecrets {
  return record.secrets ?? secretsOf([record.subject, record.detail.input], [], limit + OVERSHOOT);
}

/** A copy with no secret and of bounded size, whose spans still mark the same words. */
export function redactRecord(
  record: NewRecord,
  limit = limitFor(record),
  known = secretsOfRecord(record, limit),
): NewRecord {
  const room = { left: limit, cut: record.subject.length > limit };
  const subject = redactStart(record.subject, limit, known);
  const detail = redactDetail(record.detail, known);
  if (detail.findings) {
    const spans = detail.findings.flatMap(({ span }) => span ?? []);
    const moved = redactKeepingSpans(record.subject.slice(0, limit + OVERSHOOT), spans, known).spans;
    detail.findings = detail.findings.map(({ span, ...finding }) => {
      const next = span && moved.shift();
      if (!next || next.start >= subject.length) return finding;
      return { ...finding, span: { start: next.start, end: Math.min(next.end, subject.length) } };
    });
  }
  if (record.detail.input !== undefined) detail.input = redactFields(record.detail.input, known, room);
  if (room.cut) detail.truncated = true;
  return {
    ...record,
    secrets: undefined,
    event_id: redactStart(record.event_id, KEPT_LABEL),
    subtype: redactLabel(record.subtype),
    agent_id: redactLabel(record.agent_id),
    framework: redactLabel(record.framework),
    adapter: redactLabel(record.adapter),
    workspace: redactLabel(record.workspace),
    tool: redactLabel(record.tool),
    subject,
    reason: redactStart(record.reason, KEPT.allowed, known),
    detail,
  };
}
