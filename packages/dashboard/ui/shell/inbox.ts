import type { AlertList, ApprovalView } from "@clawsentry/supervisor/wire";
import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Resource, useResource } from "../gateway/resource.js";
import { reveal } from "../parts/invisible.js";
import { notifications } from "./preferences.js";

/** What waits for the operator, which every page shows a count of. */
export interface Inbox {
  approvals: Resource<{ approvals: ApprovalView[] }>;
  unacknowledged: number;
  /** False with a token that can only read, and undefined until the gateway has said. */
  operator?: boolean;
}

export const InboxContext = createContext<Inbox>({ approvals: { refresh() {} }, unacknowledged: 0 });

/** Read out by screen readers. */
export const announcement = signal("");

function tell(arrived: readonly ApprovalView[]): void {
  const [first] = arrived;
  if (!first) return;
  const title =
    arrived.length > 1 ? `${arrived.length} calls wait for approval` : "A call waits for approval";
  const body = reveal(first.command.slice(0, 200));
  announcement.value = `${title}: ${body}`;
  if (notifications.value === "off" || document.hasFocus()) return;
  try {
    // Some desktops read tags in a notification's body.
    const notice = new Notification(title, { body: body.replaceAll("<", "＜"), tag: first.approval_id });
    notice.onclick = () => focus();
  } catch {
    // Phones permit notifications only from a service worker.
  }
}

export function useInbox(): Inbox {
  const approvals = useResource<{ approvals: ApprovalView[] }>("/ahp/approvals", {
    on: ["defer_pending", "defer_resolved"],
    restMs: 100,
    always: true,
  });
  const alerts = useResource<AlertList>("/report/alerts?acknowledged=false&limit=1", {
    on: ["alert", "alert_acknowledged", "alert_reopened"],
    restMs: 250,
  });
  const access = useResource<{ operate: boolean }>("/ahp/access", { on: [] });

  const known = useRef<Set<string>>();
  useEffect(() => {
    const open = approvals.data?.approvals;
    if (!open) return;
    const before = known.current;
    known.current = new Set(open.map(({ approval_id }) => approval_id));
    if (before) tell(open.filter(({ approval_id }) => !before.has(approval_id)));
  }, [approvals.data]);

  return {
    approvals,
    unacknowledged: alerts.data?.total_unacknowledged ?? 0,
    operator: access.data?.operate,
  };
}
