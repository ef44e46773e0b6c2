import type { Answer, ApprovalView, Supervisor } from "@clawsentry/supervisor";
import { visible } from "../terminal/text.js";
import type { GatewayAddress } from "./locate.js";
import { type GatewayError, requestJson } from "./request.js";

/** Where approvals are read and answered, and sessions released. */
export interface Desk {
  /** Oldest first. */
  list(): Promise<ApprovalView[]>;
  /** Open or closed. */
  find(id: string): Promise<ApprovalView | undefined>;
  /** Rejects with the reason when the answer is not taken. */
  answer(id: string, answer: Answer): Promise<void>;
  /** For a call that its agent has given up: closes the approval, and takes back an unused grant. */
  cancel(id: string, by: string, reason: string): Promise<void>;
  /** False when the session was not under enforcement. */
  release(sessionId: string, by: string): Promise<boolean>;
}

export function gatewayDesk(address: GatewayAddress): Desk {
  return {
    list: async () => (await requestJson<{ approvals: ApprovalView[] }>(address, "/ahp/approvals")).approvals,
    find: (id) =>
      requestJson<ApprovalView>(address, `/ahp/approvals/${encodeURIComponent(id)}`).catch(
        (error: GatewayError) => (error.status === 404 ? undefined : Promise.reject(error)),
      ),
    async cancel(id, by, reason) {
      await requestJson(address, `/ahp/approvals/${encodeURIComponent(id)}/cancel`, { by, reason });
    },
    async release(sessionId, by) {
      const path = `/report/session/${encodeURIComponent(sessionId)}/enforcement`;
      return (await requestJson<{ released: boolean }>(address, path, { action: "release", released_by: by }))
        .released;
    },
    async answer(id, { decision, by, reason, rewrite }) {
      await requestJson(address, "/ahp/resolve", {
        approval_id: id,
        decision,
        reason,
        resolver_identity: by,
        resolution_payload: rewrite && "input" in rewrite ? { tool_input: rewrite.input } : rewrite,
      });
    },
  };
}

/** For when no gateway runs, and the command opens the database itself. */
export function supervisorDesk(supervisor: Supervisor): Desk {
  return {
    list: () => supervisor.approvals(),
    find: (id) => supervisor.approval(id),
    cancel: (id, by, reason) => supervisor.cancel(id, by, reason),
    release: (sessionId, by) => supervisor.release(sessionId, by),
    async answer(id, answer) {
      const result = await supervisor.resolve(id, answer);
      if (result.status !== "ok") throw new Error(visible(result.error));
    },
  };
}
