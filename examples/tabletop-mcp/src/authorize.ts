import {
  AUTH_CONTEXT_META_KEY,
  type Bindings,
  type Envelope,
  SCHEMA_V2,
  type Verifier,
} from "@clawsentry/auth-context";
import type { ServerContext } from "@modelcontextprotocol/server";
import { Refusal } from "./campaigns.js";

export interface Caller {
  envelope: Envelope;
  principal: string;
  owner: string;
  baseRevision: number;
}

/** What a call's arguments say of themselves. The delegation must say the same. */
export interface Claimed {
  principal?: string;
  campaign?: string;
  revision?: number;
}

export type Authorize = (context: ServerContext, operation: string, claimed?: Claimed) => Caller;

/** The verifier refuses a binding with no value. Here that means a tool with no such argument, as its schema has shown. */
const whereGiven = (bindings: Bindings): Bindings =>
  Object.fromEntries(Object.entries(bindings).filter(([, value]) => value !== undefined));

export function createAuthorizer(verifier: Verifier, service: string): Authorize {
  /** By legacy session: the campaign that it has open. A call that names none must be signed for that one. */
  const open = new Map<unknown, string>();
  return ({ mcpReq }, operation, { principal, campaign, revision } = {}) => {
    const given = mcpReq._meta?.[AUTH_CONTEXT_META_KEY] as
      | { schema?: unknown; session_id?: unknown }
      | undefined;
    // Only a client on a legacy protocol, which sends no per-request envelope, may sign v1.
    const delegated = mcpReq.envelope !== undefined || given?.schema === SCHEMA_V2;
    try {
      const envelope = verifier.verify(
        given,
        delegated
          ? {
              service,
              audience: service,
              operation,
              ...whereGiven({ campaign, baseRevision: revision, requester: principal }),
            }
          : whereGiven({ actor: principal, campaign: campaign ?? open.get(given?.session_id) }),
      );
      if (envelope.schema !== SCHEMA_V2) {
        if (campaign) open.set(envelope.session_id, campaign);
        return {
          envelope,
          principal: envelope.actor_principal,
          owner: envelope.actor_principal,
          baseRevision: 0,
        };
      }
      const { requester_principal, resource_owner_principal, base_revision } = envelope;
      return {
        envelope,
        principal: requester_principal,
        owner: resource_owner_principal,
        baseRevision: base_revision,
      };
    } catch (error) {
      throw new Refusal("unauthorized", (error as Error).message);
    }
  };
}
