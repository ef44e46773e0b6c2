import { RECEIPT_META_KEY } from "@clawsentry/auth-context";
import { isObject } from "@clawsentry/common";
import type { CallToolResult } from "@modelcontextprotocol/client";
import * as v from "valibot";
import type { JsonObject } from "../json.js";

/** It has at least one of the optional fields. */
export interface ToolReceipt {
  tool: string;
  auth_context_receipt?: JsonObject;
  /** Only a valid `sagasmith.resolution-presentation/v1`, cut to its known keys. */
  structured_content?: JsonObject;
}

const id = v.pipe(v.string(), v.nonEmpty());
const record = v.custom<JsonObject>(isObject);
const atLeast = (floor: number) => v.pipe(v.number(), v.safeInteger(), v.minValue(floor));

const presentationSchema = v.pipe(
  v.object({
    schema: v.literal("sagasmith.resolution-presentation/v1"),
    resolution_id: id,
    thread_id: id,
    event_sequence: atLeast(1),
    system_id: id,
    campaign_id: id,
    branch_id: v.nullish(v.string()),
    operation: id,
    status: id,
    audience: v.object({
      scope: v.picklist(["dm", "principal", "actors"]),
      actor_refs: v.optional(v.array(id), []),
      disclosure: id,
    }),
    actor_refs: v.optional(v.array(id), []),
    rolls: v.optional(v.array(v.unknown()), []),
    outcome: v.optional(record, {}),
    pending_choice: v.nullish(record),
    campaign_revision: atLeast(0),
    random_stream_receipt: v.optional(record, {}),
  }),
  v.check(({ audience }) => audience.scope === "actors" || audience.actor_refs.length === 0),
  v.transform((presentation) => ({ ...presentation, actor_refs: presentation.audience.actor_refs })),
);

export function receiptOf(tool: string, result: CallToolResult): ToolReceipt | undefined {
  const signed = result.content.map((block) => block._meta?.[RECEIPT_META_KEY]).find(isObject);
  const presentation = v.safeParse(presentationSchema, result.structuredContent, { abortEarly: true });
  if (!signed && !presentation.success) return undefined;
  return {
    tool,
    ...(signed && { auth_context_receipt: signed }),
    ...(presentation.success && { structured_content: presentation.output }),
  };
}
