import { redact } from "@clawsentry/effects/secrets";
import type { ToolCall } from "@clawsentry/engine";
import type { Answers } from "../approvals/answers.js";
import type { Context } from "../context.js";
import type { GrantView } from "../wire/index.js";
import { offerFor, recordedOffer } from "./offers.js";

/** A call to judge now, or one that was deferred before. */
export type GrantRequest = { by: string; lastsMs?: number } & (
  | { call: ToolCall; remote?: boolean }
  | { eventId: string }
);

export interface Grants {
  /** Frees what stops a call, in its project, and closes the approvals that wait for no more than that. */
  add(request: GrantRequest): Promise<GrantView | { error: string }>;
  /** Newest first. */
  list(): Promise<GrantView[]>;
  /** Undefined for an unknown id. */
  revoke(id: string): Promise<GrantView | undefined>;
}

export function createGrants(context: Context, answers: Answers): Grants {
  return {
    async add(request) {
      const found = await ("call" in request
        ? offerFor(context, request.call, request.remote)
        : recordedOffer(context, request.eventId));
      if ("error" in found) return found;
      const grant = await context.grants.add(found.offer, found.command, redact(request.by), request.lastsMs);
      await answers.withdrawFreed(found.offer, grant);
      return grant;
    },
    list: () => context.grants.list(),
    revoke: (id) => context.grants.revoke(id),
  };
}
