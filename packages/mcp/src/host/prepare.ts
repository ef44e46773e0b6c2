import { isObject } from "@clawsentry/common";
import type { Tool } from "@modelcontextprotocol/client";
import { findNested, isText, type JsonObject } from "../json.js";
import type { BindingFacts } from "../results/binding.js";
import { campaignIn, type Delegation, epochFor, HOST_PRINCIPAL, revisionIn } from "../signing/delegation.js";
import type { LocalAuthority, TrustedContext } from "./authority.js";
import type { HiddenArguments } from "./projection.js";

/** A call as it will be sent, with everything that the model has no say in. */
export interface PreparedCall {
  arguments: JsonObject;
  /** Absent when nobody is known to be asking. */
  delegation?: Delegation;
  trace: JsonObject;
  expected: BindingFacts;
}

interface ModelCall {
  tool: Tool;
  hidden: HiddenArguments;
  input: JsonObject;
}

const LOCAL_WORKLOAD = "sagasmith-agent-local";
const TRACE_FIELDS = ["traceparent", "tracestate", "baggage"] as const;

const prefixed = (prefix: string, text: string) =>
  text.startsWith(`${prefix}:`) ? text : `${prefix}:${text}`;

function withoutUndeclared(input: JsonObject, { undeclared }: HiddenArguments): JsonObject {
  return Object.fromEntries(Object.entries(input).filter(([name]) => !undeclared.includes(name)));
}

export function prepareHosted({ tool, hidden, input }: ModelCall, trusted: TrustedContext): PreparedCall {
  const sent = withoutUndeclared(input, hidden);
  for (const name of hidden.trusted) {
    const value = trusted[name] ?? "";
    if (value === "" && !tool.inputSchema.required?.includes(name)) delete sent[name];
    else sent[name] = value;
  }
  if (hidden.principal) sent[hidden.principal] = trusted.requester_principal;
  if (hidden.revision) sent[hidden.revision] = trusted.base_revision;
  const isOther = (value: unknown): value is string => isText(value) && value.trim() !== trusted.campaign_id;
  if (findNested(sent, "campaign_id", isOther))
    throw new Error(`the arguments name another campaign than this turn's, ${trusted.campaign_id}`);

  const claims = {
    issuer: "sagasmith-web",
    caller_principal: trusted.caller_principal,
    workload_identity: trusted.workload_identity,
    requester_principal: trusted.requester_principal,
    resource_owner_principal: trusted.resource_owner_principal,
    acting_host_principal: trusted.acting_host_principal,
    acting_character_id: trusted.acting_character_id,
    tenant_id: trusted.tenant_id,
    conversation_principal: prefixed("service", trusted.conversation_principal),
    campaign_id: trusted.campaign_id,
    room_turn_id: trusted.room_turn_id,
    base_revision: revisionIn(sent, trusted.base_revision),
    expires_at: trusted.expires_at,
  };
  const traced = TRACE_FIELDS.filter((name) => isText(trusted[name]));
  return {
    arguments: sent,
    delegation: { claims },
    trace: Object.fromEntries(traced.map((name) => [name, trusted[name]])),
    expected: {
      campaign: trusted.campaign_id,
      required: campaignIn(sent) !== undefined,
      principal: trusted.requester_principal,
    },
  };
}

function defaultPrincipal(tool: Tool, argument: string): string {
  const schema = tool.inputSchema.properties?.[argument];
  if (isObject(schema) && isText(schema.default)) return schema.default;
  throw new Error("this tool needs to know who is asking, and the message has no trusted sender");
}

export function prepareLocal(
  { tool, hidden, input }: ModelCall,
  facts: LocalAuthority,
  epoch: number,
): PreparedCall {
  const { channel, sessionKey } = facts;
  const principal = facts.principal || (hidden.principal && defaultPrincipal(tool, hidden.principal));
  const sent = withoutUndeclared(input, hidden);
  if (hidden.principal) sent[hidden.principal] = principal;
  const named = campaignIn(sent);
  const campaign = named ?? facts.binding?.campaign_id;
  const conversation = facts.conversation
    ? prefixed(channel, facts.conversation)
    : `${channel}:session:${sessionKey}`;
  const shared = { conversation_principal: conversation, tenant_id: facts.tenantId };
  const prepared = {
    arguments: sent,
    trace: {},
    expected: { campaign: named, required: named !== undefined },
  };
  if (!principal) return prepared;

  const claims = {
    ...shared,
    issuer: LOCAL_WORKLOAD,
    caller_principal: HOST_PRINCIPAL,
    workload_identity: LOCAL_WORKLOAD,
    requester_principal: principal,
    resource_owner_principal: principal,
    acting_host_principal: HOST_PRINCIPAL,
    campaign_id: campaign ?? `local:${conversation}`,
    room_turn_id: facts.turnId || `${sessionKey}:local`,
    base_revision: revisionIn(sent),
  };
  const legacy = {
    ...shared,
    host: "sagasmith-agent",
    channel,
    actor_principal: principal,
    session_id: sessionKey,
    campaign_id: campaign,
    authorization_epoch: epochFor(tool, sent, epoch),
  };
  return { ...prepared, delegation: { claims, legacy }, expected: { ...prepared.expected, principal } };
}
