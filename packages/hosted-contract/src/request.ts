import { compareCodePoints, parseTimestamp, trimText } from "@clawsentry/auth-context";
import * as v from "valibot";

export const MAX_BODY_BYTES = 1024 * 1024;
export const MAX_LIFETIME_MS = 15 * 60_000;
const MAX_OPERATIONS = 16;

const LONE_SURROGATE = /\p{Surrogate}/u;

/** Trimmed and counted as the signer does, so that whatever passes here can be signed. */
const text = (limit: number) =>
  v.pipe(
    v.string(),
    v.transform(trimText),
    v.maxCodePoints(limit, `must be at most ${limit} characters`),
    v.check((value) => !LONE_SURROGATE.test(value), "must be well-formed Unicode"),
  );
const required = (limit = 300) => v.pipe(text(limit), v.nonEmpty("must not be blank"));
const optional = (limit: number) => v.nullish(text(limit), "");

/** Milliseconds since the epoch. Throws for a time with no offset. */
export function expiryOf(expiresAt: string): number {
  return Number(parseTimestamp(expiresAt) / 1000n);
}

function isInstant(value: string): boolean {
  try {
    return Number.isFinite(expiryOf(value));
  } catch {
    return false;
  }
}

const operations = v.pipe(
  v.array(v.pipe(required(100), v.notValue("*", "must name an operation, not a wildcard"))),
  v.minLength(1, "must hold at least one operation"),
  v.maxLength(MAX_OPERATIONS, `must hold at most ${MAX_OPERATIONS} operations`),
  v.check((names) => new Set(names).size === names.length, "must not hold an operation twice"),
  v.transform((names) => names.toSorted(compareCodePoints)),
);

/** The only source of a turn's authority. */
export const trustedContextSchema = v.strictObject({
  caller_principal: required(),
  workload_identity: required(),
  requester_principal: required(),
  resource_owner_principal: required(),
  acting_host_principal: required(),
  conversation_principal: v.pipe(
    required(),
    v.check(
      (name) => name.startsWith("service:") || [...`service:${name}`].length <= 300,
      "must be at most 292 characters, since it is signed with service: before it",
    ),
  ),
  authorized_audience: required(),
  room_turn_id: required(),
  campaign_id: required(),
  idempotency_key: required(),
  system_id: required(100),
  base_revision: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  allowed_operations: operations,
  expires_at: v.pipe(v.string(), v.trim(), v.check(isInstant, "must be an ISO 8601 time with an offset")),
  acting_character_id: optional(300),
  tenant_id: optional(300),
  traceparent: optional(512),
  tracestate: optional(2048),
  baggage: optional(8192),
});

/** The shape of a request. `parseTurnRequest` and `parseResponseContract` check the two fields that are loose here. */
export const turnRequestSchema = v.strictObject({
  session_id: v.pipe(v.string(), v.nonEmpty(), v.maxCodePoints(300, "must be at most 300 characters")),
  messages: v.array(v.record(v.string(), v.unknown())),
  trusted_context: trustedContextSchema,
  stream: v.optional(v.boolean(), false),
  terminal: v.optional(v.boolean(), false),
  response_contract: v.nullish(v.record(v.string(), v.unknown())),
});

export type TrustedContext = v.InferOutput<typeof trustedContextSchema>;
export type TrustedContextInput = v.InferInput<typeof trustedContextSchema>;
export type ParsedTurnRequest = v.InferOutput<typeof turnRequestSchema>;
