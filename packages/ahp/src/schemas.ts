import { isObject } from "@clawsentry/common";
import * as v from "valibot";
import { MAX_ID_LENGTH } from "./event.js";
import { MAX_DEADLINE_MS } from "./sync.js";
import { EVENT_TYPES, type Fields } from "./types.js";

const id = v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_ID_LENGTH));
const path = v.pipe(v.string(), v.maxLength(4096));
/** Passed through whole: `v.record` would copy it, and drop keys such as `constructor`. */
const fields = v.custom<Fields>(isObject, "Invalid type: Expected an object");
const milliseconds = (min: number) => v.pipe(v.number(), v.minValue(min), v.maxValue(MAX_DEADLINE_MS));

/** Python clients send null for what they leave out. */
const maybe = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.nullish(schema) as unknown as v.OptionalSchema<Schema, undefined>;

export const riskLevelSchema = v.picklist(["low", "medium", "high", "critical"]);
export const verdictSchema = v.picklist(["allow", "defer", "block", "modify"]);

const eventSchema = v.object({
  schema_version: maybe(id),
  event_id: id,
  trace_id: id,
  event_type: v.picklist(EVENT_TYPES),
  event_subtype: maybe(id),
  session_id: id,
  agent_id: id,
  source_framework: id,
  occurred_at: v.pipe(
    v.string(),
    v.check((text) => text.length <= 64 && !Number.isNaN(Date.parse(text)), "Expected an ISO 8601 time"),
  ),
  payload: v.nullish(fields, () => ({})),
  tool_name: maybe(v.pipe(v.string(), v.maxLength(MAX_ID_LENGTH))),
  risk_hints: maybe(v.pipe(v.array(id), v.maxLength(64))),
  parent_event_id: maybe(id),
  depth: maybe(v.number()),
  run_id: maybe(id),
  approval_id: maybe(id),
  framework_meta: maybe(fields),
});

const callerContextSchema = v.object({
  caller_adapter: maybe(id),
  agent_trust_level: maybe(id),
  client_asks_user: maybe(v.boolean()),
  unattended: maybe(v.picklist(["operator", "deny"])),
  client_changes_input: maybe(v.boolean()),
  wait_ms: maybe(v.pipe(v.number(), v.minValue(0))),
  remote: maybe(v.boolean()),
  tool_granted: maybe(v.boolean()),
  home: maybe(path),
  workspace_root: maybe(path),
  principal: maybe(id),
  confined: maybe(v.boolean()),
  annotations: maybe(v.object({ readOnlyHint: maybe(v.boolean()), destructiveHint: maybe(v.boolean()) })),
  argument_names: maybe(v.array(v.string())),
  roots: maybe(v.pipe(v.array(path), v.maxLength(64))),
  env: maybe(v.record(v.string(), v.pipe(v.string(), v.maxLength(1024)))),
});

export const syncParamsSchema = v.object({
  rpc_version: maybe(v.string()),
  request_id: id,
  deadline_ms: milliseconds(1),
  decision_tier: maybe(v.picklist(["L1", "L2", "L3"])),
  event: eventSchema,
  context: maybe(callerContextSchema),
});

/** What a client needs of an answer before it acts on it. */
export const syncAnswerSchema = v.object({
  decision: v.looseObject({ decision: verdictSchema, reason: v.string(), risk_level: riskLevelSchema }),
});
