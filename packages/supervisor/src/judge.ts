import { messageOf } from "@clawsentry/common";
import type { Decision, EvaluateOptions, Observation, ScanResult } from "@clawsentry/engine";
import type { Approval, Transaction } from "@clawsentry/store";
import { redactRecord } from "@clawsentry/store/redact";
import type { Answers } from "./approvals/answers.js";
import {
  answered,
  confirmationDecision,
  NO_LONGER_STOPPED,
  queueFull,
  unattended,
} from "./approvals/deferral.js";
import { dropEdit, markEditTold, takeEdit } from "./approvals/edits.js";
import { newApprovalId, openApproval, openApprovalId, takeAnswer } from "./approvals/ledger.js";
import { hasPrompts, notePrompt, settlePrompts } from "./approvals/prompts.js";
import type { Context } from "./context.js";
import type { AgentEvent, JudgeOptions, Outcome } from "./events.js";
import { allowCommand } from "./grants/command.js";
import { alertLosses } from "./losses.js";
import { addPriorRecord, addSourceCall } from "./prior-record.js";
import { notify, publish } from "./publish.js";
import { newApproval, noticesOf, toRecord } from "./record/build.js";
import { APPROVAL_POLICY, decided, observed } from "./record/outcome.js";
import { inSteps } from "./steps.js";

export interface ApprovalLimits {
  timeoutMs: number;
  maxOpen: number;
  unattended?: JudgeOptions["unattended"];
}

function observationOf(event: AgentEvent): Observation | undefined {
  const { sessionId } = event;
  if (event.type === "post_action")
    return { kind: "output", call: { ...event.call, sessionId }, text: event.output };
  if (event.type === "post_response")
    return { kind: "reply", sessionId, text: event.reply ?? event.text ?? "" };
  if (event.type !== "pre_prompt") return undefined;
  return { kind: "prompt", sessionId, text: event.words ?? event.text, author: event.author };
}

/** Makes verdicts, each in one transaction with all that follows from it. Methods reject if it fails. */
export class Judge {
  /** Approvals that are opened but not yet committed, which the cap must count too. */
  private opening = 0;

  constructor(
    private readonly context: Context,
    private readonly answers: Answers,
    private readonly limits: ApprovalLimits,
  ) {}

  /** `repeat`: this event was deferred before, and has been granted since. */
  async decide(event: AgentEvent, eventId: string, options: JudgeOptions, repeat = false): Promise<Outcome> {
    const { store, engine, grants, now } = this.context;
    const { sessionId, principal, confined } = event;
    const { deadline, tier, trust, trustName } = options;
    // What the guard read of the disk would reach a confined principal in its reasons.
    const remote = options.remote || confined;
    const conclude = (tx: Transaction, outcome: Outcome) =>
      this.conclude(tx, event, outcome, options, repeat);

    if (event.type === "pre_action") {
      const call = { ...event.call, sessionId };
      const given: EvaluateOptions = {
        expectsUndo: options.expectsUndo,
        eventId,
        deadline,
        tier,
        trust,
        remote,
        trustName,
        principal,
        confined,
      };
      const outcome = await inSteps<Decision>(store, sessionId, {
        run: (update, reading) =>
          engine.evaluate(
            call,
            Object.assign(given, {
              update,
              permits: (hashes: readonly string[]) => reading(grants.lookup(hashes)),
            }),
          ),
        first(tx) {
          const edit = takeEdit(tx.state, call, now(), principal);
          given.grant = edit?.grant;
          return edit?.replaces ? engine.answer(sessionId, edit.replaces, "deny") : undefined;
        },
        async last(tx, decision) {
          if (decision.findings.some(({ details }) => details))
            await addPriorRecord(store, sessionId, decision);
          return conclude(tx, decided(eventId, decision));
        },
      });
      const used = outcome.decision?.grantIds;
      if (used?.length) await grants.countUse(used);
      return outcome;
    }
    const observation = observationOf(event);
    if (!observation) {
      const outcome =
        event.type === "confirmation" ? decided(eventId, confirmationDecision(event)) : observed(eventId);
      return store.transact(sessionId, (tx) => conclude(tx, { ...outcome }));
    }
    return inSteps<ScanResult>(store, sessionId, {
      run: (update) => engine.observe(observation, { eventId, remote, update }),
      async last(tx, scan) {
        const outcome = observed(eventId, scan);
        if (event.type === "post_action" && scan.patterns.length > 0)
          await addSourceCall(store, event, outcome);
        return conclude(tx, outcome);
      },
    });
  }

  private async conclude(
    tx: Transaction,
    event: AgentEvent,
    reached: Outcome,
    options: JudgeOptions,
    repeat: boolean,
  ): Promise<Outcome> {
    if (hasPrompts(tx)) await settlePrompts(this.context, tx, event);
    if (reached.verdict === "defer") return this.defer(tx, event, reached, options);
    const retried = reached.decision?.fingerprint;
    const outcome = retried ? this.endWait(tx, event.sessionId, retried, reached) : reached;
    if (outcome.approvalId) await this.markHeard(tx, outcome.approvalId);
    if (outcome.approvalId && outcome.verdict === "modify")
      (options.changesInput ? dropEdit : markEditTold)(tx.state, outcome.approvalId);
    return this.write(tx, event, outcome, repeat || outcome.policyId === APPROVAL_POLICY);
  }

  /** Records an outcome that the engine had no part in. */
  refuse(event: AgentEvent, outcome: Outcome): Promise<Outcome> {
    return this.context.store.transact(event.sessionId, (tx) => this.write(tx, event, outcome, false));
  }

  /** Ends a held call whose approval was denied or has timed out. */
  deny(
    event: AgentEvent,
    deferred: Outcome,
    { id, state, fingerprint, resolution }: Approval,
  ): Promise<Outcome> {
    return this.context.store.transact(event.sessionId, async (tx) => {
      const at = this.context.now();
      const heard = takeAnswer(tx.state, fingerprint, at);
      if (heard) await this.context.engine.answer(event.sessionId, fingerprint, "deny");
      const outcome = answered(deferred, id, state, resolution ?? { decision: "deny", by: "system", at });
      await this.markHeard(tx, id);
      publish(tx, toRecord(event, outcome, at), [], true);
      return outcome;
    });
  }

  /** A call that was deferred before and is not now: a block passes on a denial, and a pass closes the approval. */
  private endWait(tx: Transaction, sessionId: string, fingerprint: string, outcome: Outcome): Outcome {
    const { now, warn } = this.context;
    const denial = takeAnswer(tx.state, fingerprint, now());
    if (outcome.verdict === "block") {
      return denial ? answered(outcome, denial.approvalId, "resolved", denial) : outcome;
    }
    const id = openApprovalId(tx.state, fingerprint, now());
    if (!id) return outcome;
    tx.afterwards(() => {
      this.answers
        .withdraw({ id, session_id: sessionId }, NO_LONGER_STOPPED.by, NO_LONGER_STOPPED.reason)
        .catch((error) => warn(`Could not close approval ${id}: ${messageOf(error)}`));
    });
    return outcome;
  }

  /** A verdict is bringing the agent this approval's answer, so no retry is owed. */
  private async markHeard(tx: Transaction, id: string): Promise<void> {
    const approval = await this.context.store.approval(id);
    if (approval?.resolution && !approval.heard) tx.putApproval({ ...approval, heard: true });
  }

  private write(tx: Transaction, event: AgentEvent, outcome: Outcome, repeat: boolean): Outcome {
    const record = toRecord(event, outcome, this.context.now());
    publish(tx, record, noticesOf(outcome, record), repeat);
    if (outcome.scan) alertLosses(tx, record, outcome.scan);
    return outcome;
  }

  private withAllowCommand(event: AgentEvent, outcome: Outcome): Outcome {
    if (!outcome.decision?.offer || event.confined) return outcome;
    return { ...outcome, allowCommand: allowCommand(redactRecord(toRecord(event, outcome, 0))) };
  }

  private async defer(
    tx: Transaction,
    event: AgentEvent,
    deferred: Outcome,
    options: JudgeOptions,
  ): Promise<Outcome> {
    const { store, engine, now } = this.context;
    const { timeoutMs, maxOpen } = this.limits;
    const fingerprint = deferred.decision?.fingerprint;
    if (!fingerprint) throw new Error("the engine deferred a call without a fingerprint");
    const stopWaiting = () => engine.answer(event.sessionId, fingerprint, "deny");

    const answer = takeAnswer(tx.state, fingerprint, now());
    if (answer) {
      if (event.type === "pre_action") await stopWaiting();
      await this.markHeard(tx, answer.approvalId);
      return this.write(tx, event, answered(deferred, answer.approvalId, "resolved", answer), true);
    }
    const away = options.unattended ?? this.limits.unattended;
    if (away === "deny") {
      await stopWaiting();
      return this.withAllowCommand(event, this.write(tx, event, unattended(deferred), false));
    }
    if (options.asksUser && !away && !deferred.decision?.operatorsOnly) {
      const approvalId =
        event.type === "pre_action" ? notePrompt(tx, event.call, deferred.eventId, fingerprint) : undefined;
      this.write(tx, event, { ...deferred, approvalId }, false);
      return this.withAllowCommand(event, deferred);
    }

    const stored = maxOpen > 0 ? (await store.approvalQueue()).open : 0;
    // Nothing is awaited from here until the approval is in the state, where the same call finds it.
    const joined = openApprovalId(tx.state, fingerprint, now());
    if (joined) return this.write(tx, event, { ...deferred, approvalId: joined }, true);

    const outcome = { ...deferred, approvalId: newApprovalId() };
    if (maxOpen > 0 && stored + this.opening >= maxOpen) {
      await stopWaiting();
      const full = this.write(tx, event, queueFull(deferred, maxOpen), false);
      notify(tx, { at: now(), session_id: event.sessionId, risk: full.risk }, "defer_resolved", {
        approval_id: outcome.approvalId,
        approval_state: "queue_full",
        resolved_decision: "deny",
        resolved_reason: `${maxOpen} approvals are open already`,
        resolved_by: "system",
      });
      return full;
    }

    this.write(tx, event, outcome, false);
    const approval = newApproval(outcome.approvalId, fingerprint, toRecord(event, outcome, now()), timeoutMs);
    openApproval(tx, approval);
    this.opening++;
    tx.afterwards(() => {
      this.opening--;
      this.answers.expectExpiry(approval.expires_at);
    });
    return outcome;
  }
}
