import { isDeeperThan } from "@clawsentry/common";
import * as v from "valibot";
import { faultOf, WorkerError } from "./errors.js";
import { expiryOf, MAX_LIFETIME_MS, type ParsedTurnRequest, turnRequestSchema } from "./request.js";

const MAX_DEPTH = 64;
const MAX_FAULTS = 20;

export type CheckedTurnRequest = Omit<ParsedTurnRequest, "messages"> & { message: string };

function jsonOf(body: string): unknown {
  const refusal = (msg: string) => new WorkerError(422, [{ type: "json_invalid", loc: ["body"], msg }]);
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    throw refusal("is not valid JSON");
  }
  if (isDeeperThan(MAX_DEPTH, json)) throw refusal(`is nested more than ${MAX_DEPTH} levels deep`);
  return json;
}

export function checkNotExpired(expiresAt: string, now = Date.now()): void {
  if (expiryOf(expiresAt) <= now) throw new WorkerError(401, "trusted context has expired");
}

/** Every check that needs only the body and the time, in the order of the refusals. Throws a `WorkerError`. */
export function parseTurnRequest(body: string, now = Date.now()): CheckedTurnRequest {
  const result = v.safeParse(turnRequestSchema, jsonOf(body));
  if (!result.success) throw new WorkerError(422, result.issues.slice(0, MAX_FAULTS).map(faultOf));
  const { messages, ...request } = result.output;
  const [{ role, content } = {}] = messages;
  if (messages.length !== 1 || role !== "user")
    throw new WorkerError(422, "exactly one user message is required");
  if (typeof content !== "string") throw new WorkerError(422, "the message's content must be text");

  const trusted = request.trusted_context;
  checkNotExpired(trusted.expires_at, now);
  if (expiryOf(trusted.expires_at) - now > MAX_LIFETIME_MS) {
    throw new WorkerError(422, "trusted context lifetime exceeds 15 minutes");
  }
  if (trusted.requester_principal === trusted.workload_identity) {
    throw new WorkerError(422, "requester_principal and workload_identity must be distinct");
  }
  return { ...request, message: content };
}
