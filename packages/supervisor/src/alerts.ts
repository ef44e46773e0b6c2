import type { Alert } from "@clawsentry/store";
import type { Context } from "./context.js";
import { notify } from "./publish.js";
import { iso } from "./record/views.js";
import type { AlertView } from "./wire/index.js";

export function alertView({ id, at, acknowledged_at, ...rest }: Alert): AlertView {
  return {
    alert_id: id,
    ...rest,
    triggered_at: iso(at),
    acknowledged: acknowledged_at !== null,
    acknowledged_at: acknowledged_at === null ? null : iso(acknowledged_at),
  };
}

/** The first acknowledgement stands. */
export async function acknowledge(
  { store, now }: Context,
  id: string,
  by: string,
): Promise<AlertView | undefined> {
  const found = await store.alert(id);
  if (!found) return undefined;
  await store.transact(found.session_id, async (tx) => {
    const alert = await store.alert(id);
    if (alert?.acknowledged_at !== null) return;
    const at = now();
    tx.putAlert({ ...alert, acknowledged_by: by, acknowledged_at: at });
    notify(tx, { at, session_id: alert.session_id, risk: alert.severity }, "alert_acknowledged", {
      alert_id: id,
      acknowledged_by: by,
    });
  });
  return alertView((await store.alert(id)) ?? found);
}

/** Undoes an acknowledgement. */
export async function reopen({ store, now }: Context, id: string): Promise<AlertView | undefined> {
  const found = await store.alert(id);
  if (!found) return undefined;
  const open = { ...found, acknowledged_by: null, acknowledged_at: null };
  await store.transact(found.session_id, (tx) => {
    tx.putAlert(open);
    notify(tx, { at: now(), session_id: open.session_id, risk: open.severity }, "alert_reopened", {
      alert_id: id,
    });
  });
  return alertView(open);
}
