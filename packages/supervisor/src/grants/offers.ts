import { redact, secretsOf } from "@clawsentry/effects/secrets";
import { type Decision, isSamePermit, type Offer, type ToolCall } from "@clawsentry/engine";
import type { RecordDetail } from "@clawsentry/store";
import type { Context } from "../context.js";

export const NOT_FOR_GOOD =
  "This can only be allowed each time: a lasting grant needs a project, and a rule that stops a known target and is not about tampering";

type Found = { offer: Offer; command: string } | { error: string };

function whyNot({ verdict, shadowed, reason }: Decision): string {
  const stop = shadowed ?? verdict;
  if (stop === "block") return `A block can never be granted. ${reason}`;
  return stop === "defer"
    ? `${NOT_FOR_GOOD}. ${reason}`
    : "Nothing stops this here, so there is nothing to grant";
}

export async function offerFor({ engine }: Context, call: ToolCall, remote?: boolean): Promise<Found> {
  const today = await engine.evaluate(call, { preview: true, remote, suppose: "unasked" });
  if (!today.offer && (today.shadowed ?? today.verdict) !== "allow") return { error: whyNot(today) };
  // What passes because nothing is at stake on the disk today would ask tomorrow.
  const later = await engine.evaluate(call, { preview: true, remote, suppose: "files" });
  const offers = [today.offer ?? [], later.offer ?? []].flat();
  const [first] = offers;
  if (!first) return { error: whyNot(today) };
  const permits = new Map(offers.flatMap((offer) => offer.permits.map((permit) => [permit.hash, permit])));
  const frees =
    today.offer?.permits.length === permits.size ? first.frees : offers.flatMap((offer) => offer.frees);
  return {
    offer: { project: first.project, frees: [...new Set(frees)], permits: [...permits.values()] },
    command: redact(today.subject, secretsOf(call.input, today.effects)),
  };
}

export async function recordedOffer({ store }: Context, eventId: string): Promise<Found> {
  const found = await Promise.all(
    (["defer", "block"] as const).map((verdict) => store.records({ eventId, verdict, limit: 2 })),
  );
  const records = found.flatMap((page) => page.records);
  // Agents choose their events' ids, so one must not be able to put another call behind an id that was shown.
  if (new Set(records.map(({ subject, session_id }) => `${session_id} ${subject}`)).size > 1)
    return { error: "Several calls have that id" };
  const record = records.find(({ detail }) => detail.offer);
  if (record?.detail.offer)
    return { offer: record.detail.offer, command: record.subject || (record.tool ?? "") };
  return { error: records.length > 0 ? NOT_FOR_GOOD : "No stopped call has that id" };
}

/** Whether a grant of `given` leaves nothing that stopped a recorded call. */
export function isFreedBy({ offer, findings = [] }: RecordDetail, given: Offer): boolean {
  const stopping = findings.filter(({ verdict }) => verdict !== "allow");
  return (
    offer !== undefined &&
    stopping.every(({ source }) => source === "rule") &&
    offer.permits.every((wanted) => given.permits.some((permit) => isSamePermit(permit, wanted)))
  );
}
