import {
  AUTH_CONTEXT_META_KEY,
  type AuthContextFields,
  type LegacyAuthContextFields,
  parseTimestamp,
  signAuthContext,
  signLegacyAuthContext,
} from "@clawsentry/auth-context";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Protocol } from "../client/types.js";
import type { McpServerConfig } from "../config.js";
import { findNested, isCount, isText, type JsonObject } from "../json.js";
import { findBinding, findInResult } from "../results/inspect.js";

export const HOST_PRINCIPAL = "workload:sagasmith-agent";
export const PRINCIPAL_ARGUMENTS = ["auth_principal_id", "by_principal_id", "principal_id"];
const FOLLOW_UP_LIFETIME_MS = 5 * 60_000;

/** On whose behalf one call is made. */
export interface Delegation {
  claims: Omit<AuthContextFields, "allowed_operations" | "target_service" | "authorized_audience">;
  /** Signed in place of `claims` on a legacy connection. */
  legacy?: LegacyAuthContextFields;
}

export const secretOf = (config: McpServerConfig) => config.delegationSecret ?? config.authContextSecret;

/** Only the first is the caller. A later one is someone else, such as the target of a grant. */
export function principalArgumentOf({ inputSchema }: Tool): string | undefined {
  return PRINCIPAL_ARGUMENTS.find((name) => inputSchema.properties?.[name] !== undefined);
}

export const campaignIn = (input: JsonObject) => findNested(input, "campaign_id", isText)?.trim();

/** A server holds the signed revision to the call's own, which may be a character's and not the campaign's. */
export function revisionIn(input: JsonObject, otherwise = 0): number {
  return (
    findNested(input, "base_revision", isCount) ??
    findNested(input, "expected_revision", isCount) ??
    otherwise
  );
}

/** The v1 epoch to sign: opening an exposure starts again from nothing. */
export function epochFor(tool: Tool, input: JsonObject, current: number): number {
  return tool.name === "exposure" && input.action === "open" ? 0 : current;
}

/** The v1 epoch that a result moves its session to, if any. */
export function epochAfter(tool: Tool, result: CallToolResult): number | undefined {
  if (result.isError) return undefined;
  const bound = findBinding(result)?.authorization_epoch;
  if (isCount(bound)) return bound;
  return tool.name === "exposure" ? findInResult(result, "revision", isCount) : undefined;
}

/** Signs each attempt anew, for its one operation and this one server. */
export function signer(server: string, config: McpServerConfig, secret: string, delegation: Delegation) {
  const { claims, legacy } = delegation;
  return (operation: string, protocol: Protocol) => {
    if (legacy && protocol === "legacy")
      return { [AUTH_CONTEXT_META_KEY]: signLegacyAuthContext(secret, legacy) };
    const now = Date.now();
    const outlasts = (expiry = claims.expires_at) =>
      expiry !== undefined && parseTimestamp(expiry) > parseTimestamp(now + FOLLOW_UP_LIFETIME_MS);
    const envelope = signAuthContext(secret, {
      ...claims,
      target_service: config.targetService ?? server,
      authorized_audience: config.authorizationAudience ?? server,
      allowed_operations: [operation],
      issued_at: now,
      expires_at:
        operation.startsWith("tasks/") && outlasts() ? now + FOLLOW_UP_LIFETIME_MS : claims.expires_at,
    });
    return { [AUTH_CONTEXT_META_KEY]: envelope };
  };
}
