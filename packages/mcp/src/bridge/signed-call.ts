import { randomBytes } from "node:crypto";
import { callTool, type Link } from "../client/index.js";
import type { ToolRequest } from "../client/types.js";
import { findBinding } from "../results/inspect.js";
import {
  campaignIn,
  epochAfter,
  epochFor,
  PRINCIPAL_ARGUMENTS,
  principalArgumentOf,
  revisionIn,
  signer,
} from "../signing/delegation.js";
import type { BridgeSettings } from "./files.js";

/** Calls tools as the context's actor, whatever principal or `_meta` the caller sent. */
export function signedCaller(link: Link, { config, context, secret }: BridgeSettings) {
  const { host, channel, actor_principal, session_id, conversation_principal, tenant_id, ...principals } =
    context;
  const room_turn_id = `${session_id}:${randomBytes(12).toString("base64url")}`;
  let epoch = 0;
  /** A legacy server wants its open campaign in the signature, also for a call that names none. */
  let bound: string | undefined;

  return async (request: Omit<ToolRequest, "metaFor">) => {
    const { tool } = request;
    const principal = principalArgumentOf(tool);
    // A server may read such an argument though its tool does not declare it.
    const declared = Object.entries(request.arguments).filter(
      ([name]) => !PRINCIPAL_ARGUMENTS.includes(name) || tool.inputSchema.properties?.[name] !== undefined,
    );
    const sent = { ...Object.fromEntries(declared), ...(principal && { [principal]: actor_principal }) };
    const campaign = campaignIn(sent);
    const metaFor = signer(link.options.server, config, secret, {
      claims: {
        ...principals,
        issuer: "sagasmith-agent-auth-bridge",
        caller_principal: `host:${host}`,
        workload_identity: "sagasmith-auth-bridge",
        conversation_principal,
        tenant_id,
        campaign_id: campaign ?? `local:${conversation_principal}`,
        room_turn_id,
        base_revision: revisionIn(sent),
      },
      legacy: {
        host,
        channel,
        actor_principal,
        conversation_principal,
        session_id,
        tenant_id,
        campaign_id: campaign ?? bound,
        authorization_epoch: epochFor(tool, sent, epoch),
      },
    });
    const result = await callTool(link, { ...request, arguments: sent, metaFor });
    epoch = epochAfter(tool, result) ?? epoch;
    if (!result.isError) bound = campaignIn(findBinding(result) ?? {}) ?? bound;
    return result;
  };
}
