import { type Envelope, SCHEMA_V2 } from "./envelope.js";
import { AuthContextError } from "./error.js";

/** What the server knows of the call. Only those named are checked, and each must have a value; all from `service` on demand v2. */
export interface Bindings {
  /** The acting host in v2. */
  actor?: string;
  campaign?: string;
  /** The room turn in v2. */
  session?: string;
  service?: string;
  operation?: string;
  audience?: string;
  roomTurn?: string;
  baseRevision?: number;
  resourceOwner?: string;
  actingCharacter?: string;
  requester?: string;
}

function demand<Value>(expected: Value | undefined, actual: Value, fault: string): void {
  if (expected !== undefined && expected !== actual) throw new AuthContextError(`auth context ${fault}`);
}

export function checkBindings(envelope: Envelope, bindings: Bindings): void {
  // A caller that leaves out an argument must not thereby skip its check.
  const [missing] = Object.entries(bindings).find(([, value]) => value === undefined) ?? [];
  if (missing) throw new AuthContextError(`the tool call gives no ${missing} to hold its auth context to`);
  const { actor, campaign, session, ...delegated } = bindings;
  const modern = envelope.schema === SCHEMA_V2;
  const differs = (what: string) => `${what} does not match the tool call`;
  demand(actor, modern ? envelope.acting_host_principal : envelope.actor_principal, differs("actor"));
  demand(campaign, envelope.campaign_id, differs("campaign"));
  demand(session, modern ? envelope.room_turn_id : envelope.session_id, differs("session"));
  if (!modern) {
    if (Object.keys(delegated).length === 0) return;
    throw new AuthContextError("delegated auth context v2 is required");
  }
  demand(delegated.service, envelope.target_service, "target service does not match this MCP server");
  if (delegated.operation !== undefined && !envelope.allowed_operations.includes(delegated.operation)) {
    throw new AuthContextError("auth context does not allow this operation");
  }
  demand(delegated.audience, envelope.authorized_audience, differs("audience"));
  demand(delegated.roomTurn, envelope.room_turn_id, differs("room turn"));
  demand(delegated.baseRevision, envelope.base_revision, "base revision is stale");
  demand(delegated.resourceOwner, envelope.resource_owner_principal, differs("resource owner"));
  demand(delegated.actingCharacter, envelope.acting_character_id, differs("acting character"));
  demand(delegated.requester, envelope.requester_principal, differs("requester"));
}

const KNOWN = new Set<string>([
  "actor",
  "campaign",
  "session",
  "service",
  "operation",
  "audience",
  "roomTurn",
  "baseRevision",
  "resourceOwner",
  "actingCharacter",
  "requester",
] satisfies (keyof Bindings)[]);

/** A misspelt binding would otherwise go unchecked. */
export function refuseUnknownBindings(bindings: Bindings): void {
  const unknown = Object.keys(bindings).find((name) => !KNOWN.has(name));
  if (unknown) throw new TypeError(`unknown binding ${unknown}; known: ${[...KNOWN].join(", ")}`);
}
