import type { Answer, ApprovalView, Digest, GrantView, Supervisor } from "@clawsentry/supervisor";
import { visible } from "../terminal/text.js";
import type { GatewayAddress } from "./locate.js";
import { type GatewayError, requestJson } from "./request.js";

type GrantOrder = { by: string; lastsMs?: number } & (
  | { command: string; cwd: string; home: string; env?: Record<string, string> }
  | { eventId: string }
);

const orMissing = (error: GatewayError) => (error.status === 404 ? undefined : Promise.reject(error));
const inSeconds = (ms: number | undefined) => ms && ms / 1000;

/** Where approvals are read and answered, grants given, and sessions released. */
export interface OperatorClient {
  /** Oldest first. */
  list(): Promise<ApprovalView[]>;
  /** Open or closed. */
  find(id: string): Promise<ApprovalView | undefined>;
  /** Rejects with the reason when the answer is not taken. One for good gives its grant. */
  answer(id: string, answer: Answer): Promise<GrantView | undefined>;
  /** Rejects with the reason when nothing can be granted. */
  grant(order: GrantOrder): Promise<GrantView>;
  grants(): Promise<GrantView[]>;
  /** Undefined for an unknown id. */
  revoke(id: string): Promise<GrantView | undefined>;
  digest(windowSeconds: number, filter?: { member?: string; project?: string }): Promise<Digest>;
  /** For a call that its agent has given up: closes the approval, and takes back an unused grant. */
  cancel(id: string, by: string, reason: string): Promise<void>;
  /** False when the session was not under enforcement. */
  release(sessionId: string, by: string): Promise<boolean>;
}

export function gatewayClient(address: GatewayAddress): OperatorClient {
  return {
    list: async () => (await requestJson<{ approvals: ApprovalView[] }>(address, "/ahp/approvals")).approvals,
    find: (id) =>
      requestJson<ApprovalView>(address, `/ahp/approvals/${encodeURIComponent(id)}`).catch(orMissing),
    grant: ({ by, lastsMs, ...what }) =>
      requestJson(address, "/ahp/grants", {
        ...("eventId" in what ? { event_id: what.eventId } : what),
        by,
        lasts_s: inSeconds(lastsMs),
      }),
    grants: async () => (await requestJson<{ grants: GrantView[] }>(address, "/ahp/grants")).grants,
    revoke: (id) =>
      requestJson<GrantView>(address, `/ahp/grants/${encodeURIComponent(id)}/revoke`, {}).catch(orMissing),
    digest: (windowSeconds, { member = "", project = "" } = {}) =>
      requestJson(
        address,
        `/report/digest?${new URLSearchParams({ window_seconds: `${windowSeconds}`, member, project })}`,
      ),
    async cancel(id, by, reason) {
      await requestJson(address, `/ahp/approvals/${encodeURIComponent(id)}/cancel`, { by, reason });
    },
    async release(sessionId, by) {
      const path = `/report/session/${encodeURIComponent(sessionId)}/enforcement`;
      return (await requestJson<{ released: boolean }>(address, path, { action: "release", released_by: by }))
        .released;
    },
    async answer(id, { decision, by, reason, rewrite, lastsMs }) {
      const { grant } = await requestJson<{ grant?: GrantView }>(address, "/ahp/resolve", {
        approval_id: id,
        decision,
        reason,
        lasts_s: inSeconds(lastsMs),
        resolver_identity: by,
        resolution_payload: rewrite && "input" in rewrite ? { tool_input: rewrite.input } : rewrite,
      });
      return grant;
    },
  };
}

/** For when no gateway runs, and the command opens the database itself. */
export function supervisorClient(supervisor: Supervisor): OperatorClient {
  return {
    list: () => supervisor.approvals(),
    find: (id) => supervisor.approval(id),
    cancel: (id, by, reason) => supervisor.cancel(id, by, reason),
    release: (sessionId, by) => supervisor.release(sessionId, by),
    async answer(id, answer) {
      const result = await supervisor.resolve(id, answer);
      if (result.status !== "ok") throw new Error(visible(result.error));
      return result.grant;
    },
    async grant({ by, lastsMs, ...what }) {
      const request =
        "eventId" in what
          ? what
          : {
              call: {
                tool: "Bash",
                input: { command: what.command },
                cwd: what.cwd,
                home: what.home,
                env: what.env,
              },
            };
      const added = await supervisor.grants.add({ ...request, by, lastsMs });
      if ("error" in added) throw new Error(visible(added.error));
      return added;
    },
    grants: () => supervisor.grants.list(),
    revoke: (id) => supervisor.grants.revoke(id),
    digest: (windowSeconds, filter) => supervisor.reports.digest({ ...filter, windowSeconds }),
  };
}
