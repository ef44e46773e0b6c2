import * as v from "valibot";

export const MAX_LIST_ITEMS = 32;
export const MAX_RECEIPT_BYTES = 131_072;
export const MAX_RECEIPTS_BYTES = 262_144;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const object = v.record(v.string(), v.unknown());
const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.maxLength(MAX_LIST_ITEMS));

const finishReason = v.picklist(["stop", "length", "content_filter"]);

const head = { id: v.string(), created: count, model: v.string() };

const outcomeSchema = v.object({
  usage: v.object({ prompt_tokens: count, completion_tokens: count, total_tokens: count }),
  structured_output: v.nullable(object),
  tool_receipts: listOf(
    v.object({
      tool: v.string(),
      auth_context_receipt: v.optional(object),
      structured_content: v.optional(object),
    }),
  ),
  /** Each `result` is the server's `CallToolResult`, whole. Every write is here, so only writes make it longer. */
  mcp_results: v.array(v.object({ tool: v.string(), result: object })),
  host_media: listOf(
    v.object({
      path: v.string(),
      mime_type: v.string(),
      caption: v.string(),
      alt_text: v.string(),
      attachment_role: v.string(),
      audience_projection: v.nullable(v.string()),
      checksum: v.string(),
      fallback_text: v.string(),
    }),
  ),
  /** How many items each list lacks for its limits. Absent when all are whole. */
  omitted: v.optional(v.object({ tool_receipts: count, mcp_results: count, host_media: count })),
});

export const turnResponseSchema = v.object({
  ...head,
  object: v.literal("chat.completion"),
  choices: v.tuple([
    v.object({
      index: v.literal(0),
      message: v.object({ role: v.literal("assistant"), content: v.string() }),
      finish_reason: finishReason,
    }),
  ]),
  ...outcomeSchema.entries,
});

/** One event of a stream. The last has a `finish_reason`, the final `content`, and the rest of the response. */
export const turnChunkSchema = v.object({
  ...head,
  object: v.literal("chat.completion.chunk"),
  choices: v.tuple([
    v.object({
      index: v.literal(0),
      delta: v.object({ role: v.optional(v.literal("assistant")), content: v.optional(v.string()) }),
      finish_reason: v.nullable(finishReason),
    }),
  ]),
  content: v.optional(v.string()),
  ...v.partial(outcomeSchema).entries,
});

/** Ends a stream whose turn failed after the status line was sent. */
export const streamErrorSchema = v.object({ error: v.object({ message: v.string(), status: count }) });

export const healthSchema = v.object({ status: v.literal("ok") });

const bucket = v.picklist(["0", "1-7", "8-16", "17-32", "33-64", "65-100", "over-100"]);

export const metricsSchema = v.object({
  schema: v.literal("sagasmith.host-mcp-metrics/v1"),
  counters: v.array(
    v.strictObject({
      phase: v.picklist(["connect", "discover", "catalog", "tool", "projection", "task"]),
      outcome: v.picklist(["ok", "error", "timeout", "cancelled", "retry"]),
      transport: v.picklist(["stdio", "sse", "http", "inproc", "unknown"]),
      protocol: v.picklist(["legacy", "2026-07-28", "unknown"]),
      count,
    }),
  ),
  catalog_selections: v.array(v.strictObject({ candidate_bucket: bucket, selected_bucket: bucket, count })),
});

export type TurnResponse = v.InferOutput<typeof turnResponseSchema>;
export type TurnChunk = v.InferOutput<typeof turnChunkSchema>;
export type Metrics = v.InferOutput<typeof metricsSchema>;
