import * as v from "valibot";
import { time } from "./common.js";

/** The most log entries, and of anything else, in one report. */
export const MAX_REPORTED = 1000;

export const MAX_LABEL = 512;

const short = v.pipe(v.string(), v.maxLength(MAX_LABEL));
const some = <Item extends v.GenericSchema>(item: Item) =>
  v.optional(v.pipe(v.array(item), v.maxLength(MAX_REPORTED)), []);

export const memberNameSchema = v.pipe(
  v.string(),
  v.trim(),
  v.toLowerCase(),
  v.regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@-]{0,63}$/u,
    "A name is up to 64 letters, digits, dots, dashes and @, with no space",
  ),
);

/** An entry of a member's log. Its time tells it from one with the same id in a copy of that log. */
const cursorSchema = v.object({ id: v.pipe(v.number(), v.safeInteger()), at: v.number() });
export type Cursor = v.InferOutput<typeof cursorSchema>;

const hookStateSchema = v.object({ agent: short, on: v.boolean(), problem: v.optional(short) });
export type HookState = v.InferOutput<typeof hookStateSchema>;

/** What a member's judge sends. Entries, approvals and alerts are checked one by one, so that a bad one holds up none. */
export const memberReportSchema = v.object({
  /** Names one log on one machine, whose entries' ids count up. A report with none only tries the token. */
  source: v.optional(v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/))),
  machine: short,
  version: short,
  /** The digest of its copy of the team's policy. */
  policy: v.nullable(short),
  /** Left out when they were not looked at. */
  hooks: v.optional(v.pipe(v.array(hookStateSchema), v.maxLength(64))),
  left: v.optional(v.boolean()),
  /** The id before the first of `entries`. They are taken only if the gateway's cursor is there, or it has none. */
  after: v.optional(v.pipe(v.number(), v.safeInteger()), 0),
  entries: some(v.looseObject(cursorSchema.entries)),
  approvals: some(v.unknown()),
  alerts: some(v.unknown()),
  /** The ids of its open approvals. */
  waiting: some(short),
});
export type MemberReport = v.InferOutput<typeof memberReportSchema>;

export const reportReplySchema = v.object({
  member: v.string(),
  /** The last entry that has been taken from this source. */
  cursor: v.nullable(cursorSchema),
  /** The team's policy file, when the member's copy differs. */
  policy: v.optional(v.string()),
  /** Whether an operator is watching, so that a call is worth holding. */
  watched: v.boolean(),
  answers: v.array(
    v.object({
      id: v.string(),
      decision: v.picklist(["allow-once", "allow-session", "allow-always", "deny"]),
      by: v.string(),
      reason: v.optional(v.string()),
      rewrite: v.optional(v.union([v.object({ command: v.string() }), v.object({ input: v.any() })])),
      lastsMs: v.optional(v.number()),
    }),
  ),
});
export type ReportReply = v.InferOutput<typeof reportReplySchema>;

const machineViewSchema = v.object({
  machine: v.string(),
  connected: v.boolean(),
  left: v.boolean(),
  last_seen_at: time,
  last_call_at: v.nullable(time),
  version: v.string(),
  policy: v.picklist(["current", "outdated", "none"]),
  /** `off`: an agent there is not guarded. `silent`: no call has come for three days. */
  hooks: v.picklist(["on", "off", "silent"]),
  agents: v.array(hookStateSchema),
  /** Those that its records have named lately. */
  projects: v.array(v.string()),
});
export type MachineView = v.InferOutput<typeof machineViewSchema>;

export const memberViewSchema = v.object({
  name: v.string(),
  role: v.picklist(["member", "operator"]),
  invited_at: time,
  invited_by: v.string(),
  revoked_at: v.nullable(time),
  /** The latest first. */
  machines: v.array(machineViewSchema),
});
export type MemberView = v.InferOutput<typeof memberViewSchema>;
