import { messageOf } from "@clawsentry/common";
import type { Json, Offer } from "@clawsentry/engine";
import type { Approval, Resolution, Transaction } from "@clawsentry/store";
import { redactFields } from "@clawsentry/store/redact";
import type { Context } from "../context.js";
import type { Answer, AnswerResult } from "../events.js";
import { isFreedBy, NOT_FOR_GOOD } from "../grants/offers.js";
import { cwdOf } from "../record/views.js";
import type { GrantView } from "../wire/index.js";
import { dropEdit, keepEdit } from "./edits.js";
import { closeApproval, keepAnswer } from "./ledger.js";
import { checkRewrite } from "./rewrite.js";

const DECISIONS = ["allow-once", "allow-session", "allow-always", "deny"];
/** Catches approvals that another process opened. */
const SWEEP_EVERY_MS = 30_000;
const SWEEP_CHUNK = 100;

function alreadyClosed({ id, state, resolution }: Approval): AnswerResult {
  const answered = resolution?.withdrawn
    ? `was withdrawn: ${resolution.reason}`
    : `was answered by ${resolution?.by}: ${resolution?.decision}`;
  const how = state === "timeout" ? "has timed out" : answered;
  return { status: "closed", error: `Approval ${id} ${how}` };
}

/** Closes approvals: by an operator's answer, or when their time is up. */
export class Answers {
  private readonly changing = new Map<string, Promise<unknown>>();
  private timer: NodeJS.Timeout | undefined;
  private sweepAt = Number.POSITIVE_INFINITY;

  /** `isTeamGateway`: the operators who answer here are the team's. */
  constructor(
    private readonly context: Context,
    private readonly isTeamGateway = false,
  ) {
    this.expectExpiry(context.now());
    context.closing.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** `from` is given for an answer that the team's gateway has passed on. */
  async resolve(id: string, answer: Answer, from?: "team"): Promise<AnswerResult> {
    if (!DECISIONS.includes(answer.decision)) {
      return { status: "invalid", error: `The decision must be one of ${DECISIONS.join(", ")}` };
    }
    const approval = await this.find(id);
    if (!approval) return { status: "unknown", error: `There is no approval ${id}` };
    if (approval.state !== "pending") return alreadyClosed(approval);

    const { offer, origin, operators_only } = approval.call.detail;
    const byOperator = from === "team" || this.isTeamGateway;
    if (operators_only && answer.decision !== "deny") {
      if (origin?.member === answer.by)
        return { status: "invalid", error: "Another operator must allow your own call" };
      if (!byOperator && !origin)
        return { status: "invalid", error: "Only the team's operators may allow this call" };
    }
    if (answer.decision === "allow-always" && !offer) return { status: "invalid", error: NOT_FOR_GOOD };
    if (answer.lastsMs !== undefined && answer.decision !== "allow-always")
      return { status: "invalid", error: "A time limit goes with allow-always" };

    let input: Json | undefined;
    if (answer.rewrite) {
      if (answer.decision !== "allow-once")
        return { status: "invalid", error: "A rewrite goes with allow-once" };
      const checked = await checkRewrite(
        this.context.engine,
        approval,
        answer.rewrite,
        byOperator || origin !== undefined,
      );
      if ("error" in checked) return { status: "invalid", error: checked.error };
      input = checked.input;
    }
    const resolution = redactFields<Resolution>({
      decision: answer.rewrite ? "modify" : answer.decision,
      by: answer.by,
      at: this.context.now(),
      reason: answer.reason?.trim() || undefined,
    });
    if (origin) {
      const relayed = { rewrite: answer.rewrite, lastsMs: answer.lastsMs };
      return this.whileOpen(
        approval,
        async (tx) => void closeApproval(tx, { ...approval, heard: false, relayed }, "resolved", resolution),
      );
    }
    if (resolution.decision === "allow-always" && offer)
      return this.allowAlways(approval, offer, resolution, answer.lastsMs);
    return this.whileOpen(approval, (tx) => this.close(tx, approval, resolution, { input, byOperator }));
  }

  /** Closes the approvals that wait for no more than a new grant frees. */
  async withdrawFreed(offer: Offer, { id, by }: GrantView): Promise<void> {
    for (const approval of await this.context.store.openApprovals()) {
      if (isFreedBy(approval.call.detail, offer)) await this.withdraw(approval, by, `${id} frees it`);
    }
  }

  /** Closes an approval whose call nothing stops any more. It grants nothing: a retry is judged as any call. */
  withdraw(approval: Pick<Approval, "id" | "session_id">, by: string, reason: string): Promise<AnswerResult> {
    return this.whileOpen(approval, async (tx, current) => {
      const at = this.context.now();
      closeApproval(tx, current, "resolved", { decision: "allow-once", by, at, reason, withdrawn: true });
    });
  }

  /** For a call that its agent has given up. It leaves neither a denial nor a single-use grant for a later one. */
  async cancel(id: string, by: string, reason: string): Promise<void> {
    const { store, engine, now } = this.context;
    const approval = await this.find(id);
    if (!approval) return;
    const { session_id, fingerprint } = approval;
    const withdraw = async (tx: Transaction, current: Approval) => {
      const resolution = { decision: "deny", by, at: now(), reason, withdrawn: true } as const;
      dropEdit(tx.state, id);
      if (closeApproval(tx, { ...current, heard: undefined }, "resolved", resolution))
        await engine.answer(session_id, fingerprint, "deny");
    };
    if ((await this.whileOpen(approval, withdraw)).status !== "closed") return;
    await store.transact(session_id, async (tx) => {
      const current = await store.approval(id);
      const once = ["allow-once", "modify"].includes(current?.resolution?.decision ?? "");
      if (once && current?.heard === false) await withdraw(tx, current);
    });
  }

  /** Never gives an approval as open once its time is up. */
  async find(id: string): Promise<Approval | undefined> {
    const { store, now } = this.context;
    const approval = await store.approval(id);
    if (approval?.state !== "pending" || now() < approval.expires_at) return approval;
    await this.expire(approval);
    return store.approval(id);
  }

  expectExpiry(at: number): void {
    if (at >= this.sweepAt || this.context.closing.aborted) return;
    clearTimeout(this.timer);
    const delay = Math.max(0, Math.min(SWEEP_EVERY_MS, at - this.context.now()));
    this.sweepAt = this.context.now() + delay;
    this.timer = setTimeout(() => this.sweep(), delay).unref();
  }

  /** The grant comes first, since the held call looks for it as soon as its approval closes. */
  private async allowAlways(
    approval: Approval,
    offer: Offer,
    resolution: Resolution,
    lastsMs?: number,
  ): Promise<AnswerResult> {
    const { grants } = this.context;
    const { subject, tool } = approval.call;
    let grant: GrantView | undefined;
    const result = await this.whileOpen(approval, async (tx) => {
      grant ??= await grants.add(offer, subject || (tool ?? ""), resolution.by, lastsMs);
      await this.close(tx, approval, resolution);
    });
    if (!grant) return result;
    if (result.status !== "ok") {
      // Another gateway took another answer in the meantime.
      await grants.revoke(grant.id);
      return result;
    }
    await this.withdrawFreed(offer, grant);
    return { status: "ok", grant };
  }

  private async close(
    tx: Transaction,
    approval: Approval,
    resolution: Resolution,
    { input, byOperator }: { input?: Json; byOperator?: boolean } = {},
  ): Promise<void> {
    const { id: approvalId, session_id, fingerprint, call, expires_at } = approval;
    const { decision, by, at } = resolution;
    closeApproval(tx, { ...approval, heard: false }, "resolved", resolution);
    const giver = { by, approvalId, ...(byOperator && { byOperator }) };
    const expiresAt = at + expires_at - call.at;
    if (decision === "deny" || call.event_type === "confirmation")
      keepAnswer(tx.state, fingerprint, { ...resolution, approvalId, expiresAt });
    if (input !== undefined) {
      const edit = { tool: call.tool, input, cwd: cwdOf(call), expiresAt, replaces: fingerprint };
      keepEdit(
        tx.state,
        { ...edit, principal: call.detail.principal, grant: { scope: "once", ...giver } },
        at,
      );
    }
    if (call.event_type === "confirmation") return;
    const scope = decision === "allow-session" ? "session" : decision === "allow-always" ? "always" : "once";
    await this.context.engine.answer(
      session_id,
      fingerprint,
      decision === "deny" ? "deny-retry" : { scope, ...giver, ...(input !== undefined && { input }) },
    );
  }

  private expire(approval: Approval): Promise<AnswerResult> {
    const at = this.context.now();
    return this.whileOpen(approval, async (tx) => {
      const resolution = { decision: "deny", by: "system", at, reason: "nobody answered in time" } as const;
      if (closeApproval(tx, approval, "timeout", resolution)) {
        await this.context.engine.answer(approval.session_id, approval.fingerprint, "deny");
      }
    });
  }

  /** One at a time in this process; the session's transaction keeps out other gateways. */
  private async whileOpen(
    { id, session_id }: Pick<Approval, "id" | "session_id">,
    close: (tx: Transaction, current: Approval) => Promise<void>,
  ): Promise<AnswerResult> {
    const { store } = this.context;
    while (this.changing.has(id)) await this.changing.get(id)?.catch(() => {});
    const result = store
      .transact(session_id, async (tx): Promise<AnswerResult> => {
        const current = await store.approval(id);
        if (!current) return { status: "unknown", error: `There is no approval ${id}` };
        if (current.state !== "pending") return alreadyClosed(current);
        await close(tx, current);
        return { status: "ok" };
      })
      .finally(() => this.changing.delete(id));
    this.changing.set(id, result);
    return result;
  }

  private async sweep(): Promise<void> {
    const { store, now, warn, closing } = this.context;
    this.sweepAt = Number.POSITIVE_INFINITY;
    let next = now() + SWEEP_EVERY_MS;
    try {
      const due = await store.openApprovals({ expiredBy: now(), limit: SWEEP_CHUNK });
      await Promise.all(due.map((approval) => this.expire(approval)));
      next = (await store.approvalQueue()).nextExpiry ?? next;
    } catch (error) {
      if (!closing.aborted) warn(`Could not time out approvals: ${messageOf(error)}`);
    }
    this.expectExpiry(next);
  }
}
