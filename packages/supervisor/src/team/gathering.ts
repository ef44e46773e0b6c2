import type { Approval } from "@clawsentry/store";
import { closeApproval, openApproval } from "../approvals/ledger.js";
import type { Context } from "../context.js";
import { isDoctorProbe } from "../record/probes.js";
import type { MemberReport, ReportReply } from "../wire/index.js";
import { listMachine, MACHINE_KEY, type Machine, machineSession } from "./machines.js";
import { Received } from "./received.js";

/** A report that brings nothing new is written down no more often than this. */
const SEEN_EVERY_MS = 20_000;
const MAX_PROJECTS = 50;
const LISTED_EVERY_MS = 3600_000;

/** The member's judge has the true approval. The gateway's copy follows it, and is ahead only with an answer. */
function mirror({ store, now }: Context, approval: Approval, received: Received): Promise<void> {
  return store.transact(approval.session_id, async (tx) => {
    const known = await store.approval(approval.id);
    if (known && !(received.owns(known) && known.session_id === approval.session_id)) return;
    const { state, resolution } = approval;
    if (state === "pending") return known ? undefined : openApproval(tx, approval);
    // What an operator saw, and the name under an operator's answer, are not the member's to change.
    const call = known?.call ?? approval.call;
    const isRelayed = known?.relayed && known.resolution?.decision === resolution?.decision;
    if (known && isRelayed) return tx.putApproval({ ...known, heard: approval.heard });
    const { by = "system", ...given } = resolution ?? { decision: "deny", at: now() };
    const own = {
      ...given,
      by: by === "system" ? by : `${by} (on ${call.detail.origin?.member}'s machine)`,
    } as const;
    if (known?.state === state && known.resolution?.at === own.at)
      tx.putApproval({ ...known, heard: approval.heard });
    else closeApproval(tx, { ...approval, call }, state, own);
  });
}

async function answersFor(
  { store }: Context,
  ids: string[],
  received: Received,
): Promise<ReportReply["answers"]> {
  const approvals = await Promise.all(ids.map((id) => store.approval(id)));
  return approvals.flatMap((approval) => {
    if (approval?.state !== "resolved" || !approval.resolution || !received.owns(approval)) return [];
    const { decision, by, reason } = approval.resolution;
    if (!approval.relayed && decision !== "deny") return [];
    return {
      id: approval.id,
      decision: decision === "modify" ? "allow-once" : decision,
      by,
      reason,
      ...approval.relayed,
    };
  });
}

/** Takes in a member's report. Its entries commit with the cursor, so each is taken once however often it is sent. */
export async function gather(
  context: Context,
  member: string,
  report: MemberReport,
): Promise<Pick<ReportReply, "cursor" | "answers">> {
  const { store, now, warn } = context;
  const { source, machine, version, policy, left, after } = report;
  if (source === undefined) return { cursor: null, answers: [] };
  const received = new Received({ member, machine }, now());
  await Promise.all(
    report.approvals
      .flatMap((given) => received.approval(given) ?? [])
      .map((approval) => mirror(context, approval, received)),
  );

  const { cursor, seenAt } = await store.transact(machineSession(member, source), async (tx) => {
    const alerts = report.alerts.flatMap((given) => received.alert(given) ?? []);
    for (const alert of alerts) if (!(await store.alert(alert.id))) tx.putAlert(alert);

    // Nothing is awaited from here on, so that two reports of one source cannot both pass the cursor.
    const known = tx.state.get(MACHINE_KEY) as Machine | undefined;
    let { cursor = null, lastCallAt } = known ?? {};
    const projects = new Set(known?.projects);
    for (const entry of cursor === null || after === cursor.id ? report.entries : []) {
      cursor = { id: entry.id, at: entry.at };
      const record = "verdict" in entry ? received.record(entry) : undefined;
      const notice = received.notice(entry);
      if (record) tx.record(record);
      else if (notice) tx.notice(notice);
      else if ("verdict" in entry) warn(`Record ${entry.id} from ${member} cannot be read, and was left out`);
      if (record?.detail.origin?.project) projects.add(record.detail.origin.project);
      if (record?.event_type === "pre_action" && !isDoctorProbe(record.session_id)) lastCallAt = record.at;
    }
    const hooks = report.hooks ?? known?.hooks;
    const joinedAt = known?.joinedAt ?? now();
    const current = {
      machine,
      version,
      policy,
      hooks,
      // The member's judge may report once more while `team leave` runs.
      left: left ?? known?.left,
      cursor,
      lastCallAt,
      projects: [...projects].slice(-MAX_PROJECTS),
      joinedAt,
      seenAt: known?.seenAt ?? 0,
    };
    if (now() - current.seenAt > SEEN_EVERY_MS || JSON.stringify(current) !== JSON.stringify(known))
      tx.state.set(MACHINE_KEY, { ...current, seenAt: now() } satisfies Machine);
    return current;
  });
  if (Math.floor(seenAt / LISTED_EVERY_MS) !== Math.floor(now() / LISTED_EVERY_MS))
    await listMachine(context, member, source);
  return { cursor, answers: await answersFor(context, report.waiting, received) };
}
