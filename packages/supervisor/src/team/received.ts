// Turns what a member sent into rows of the gateway's own. Nothing in it is trusted: each row is put under the
// member's name, and one that the reports could not show is left out.
import type { Alert, Approval, NewNotice, NewRecord, Origin } from "@clawsentry/store";
import * as v from "valibot";
import { callView } from "../record/views.js";
import { fields, label, risk, tier, verdict } from "../wire/common.js";
import { callViewSchema, MAX_LABEL } from "../wire/index.js";

const MAX_SESSION_ID = 512;
const EVENT_TYPES = [
  "pre_action",
  "post_action",
  "pre_prompt",
  "post_response",
  "confirmation",
  "session",
  "error",
] as const;

const moment = v.pipe(v.number(), v.minValue(0), v.maxValue(2 ** 50));
const id = v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/));
const words = v.array(v.string());

const recordSchema = v.object({
  at: moment,
  session_id: v.string(),
  event_id: v.string(),
  event_type: v.picklist(EVENT_TYPES),
  subtype: label,
  agent_id: label,
  framework: label,
  adapter: label,
  workspace: label,
  tool: label,
  verdict,
  risk,
  tier,
  score: v.pipe(v.number(), v.minValue(0), v.maxValue(1000)),
  subject: v.string(),
  reason: v.string(),
  detail: v.looseObject({
    origin: v.optional(v.object({ project: v.optional(v.pipe(v.string(), v.maxLength(MAX_LABEL))) })),
    patterns: v.optional(words),
    offer: v.optional(
      v.object({
        project: v.string(),
        frees: words,
        permits: v.array(v.object({ hash: v.string(), flags: words })),
      }),
    ),
  }),
});

const notice = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.object({ type: v.literal(type), at: moment, session_id: v.string(), risk, fields: v.object(entries) });

/** Those about approvals are not among them: the gateway makes its own. */
const noticeSchema = v.variant("type", [
  notice("alert", {
    alert_id: id,
    severity: risk,
    metric: v.string(),
    current_risk: risk,
    message: v.string(),
  }),
  notice("session_start", { agent_id: label, source_framework: label }),
  notice("session_risk_change", { previous_risk: risk, current_risk: risk, trigger_event: v.string() }),
  notice("post_action_finding", {
    event_id: label,
    tier: v.string(),
    patterns_matched: words,
    score: v.number(),
    handling: v.string(),
  }),
  notice("trajectory_alert", {
    sequence_id: v.string(),
    risk_level: risk,
    matched_event_ids: words,
    reason: v.string(),
    handling: v.string(),
  }),
]);

const approvalSchema = v.object({
  id,
  fingerprint: v.string(),
  state: v.picklist(["pending", "resolved", "timeout"]),
  expires_at: moment,
  call: v.unknown(),
  resolution: v.nullable(
    v.object({
      decision: v.picklist(["allow-once", "allow-session", "allow-always", "deny", "modify"]),
      by: v.string(),
      at: moment,
      reason: v.optional(v.string()),
      withdrawn: v.optional(v.literal(true)),
    }),
  ),
  heard: v.optional(v.boolean()),
});

const alertSchema = v.object({
  id,
  at: moment,
  session_id: v.string(),
  severity: risk,
  metric: v.string(),
  message: v.string(),
  details: fields,
});

export class Received {
  constructor(
    private readonly origin: Origin,
    private readonly now: number,
  ) {}

  owns({ session_id }: { session_id: string }): boolean {
    return session_id.startsWith(`${this.origin.member}/`);
  }

  record(given: unknown): NewRecord | undefined {
    const { success, output } = v.safeParse(recordSchema, given);
    if (!success) return undefined;
    const origin = { ...this.origin, project: output.detail.origin?.project };
    const record: NewRecord = { ...this.placed(output), detail: { ...output.detail, origin } };
    try {
      return v.is(callViewSchema, callView(record)) ? record : undefined;
    } catch {
      return undefined;
    }
  }

  notice(given: unknown): NewNotice | undefined {
    const { success, output } = v.safeParse(noticeSchema, given);
    return success ? this.placed(output) : undefined;
  }

  approval(given: unknown): Approval | undefined {
    const { success, output } = v.safeParse(approvalSchema, given);
    const call = success && this.record(output.call);
    return call ? { ...output, call, session_id: call.session_id } : undefined;
  }

  alert(given: unknown): Alert | undefined {
    const { success, output } = v.safeParse(alertSchema, given);
    if (!success) return undefined;
    const origin = {
      project: (output.details.origin as Origin | undefined)?.project?.toString(),
      ...this.origin,
    };
    const details = { ...output.details, origin };
    return { ...this.placed(output), details, acknowledged_by: null, acknowledged_at: null };
  }

  /** A time in the future would outlast retention, and stay on top of every list. */
  private placed<Row extends { at: number; session_id: string }>(row: Row): Row {
    const session_id = `${this.origin.member}/${row.session_id}`.slice(0, MAX_SESSION_ID);
    return { ...row, session_id, at: Math.min(row.at, this.now) };
  }
}
