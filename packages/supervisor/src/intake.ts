import { messageOf } from "@clawsentry/common";
import { redact } from "@clawsentry/effects/secrets";
import type { Approval } from "@clawsentry/store";
import type { Answers } from "./approvals/answers.js";
import { holdFor } from "./approvals/hold.js";
import type { Operators } from "./approvals/operators.js";
import type { Context } from "./context.js";
import type { AgentEvent, EventSource, JudgeOptions, Outcome } from "./events.js";
import type { Judge } from "./judge.js";
import type { Metrics } from "./metrics.js";
import type { RateLimit } from "./rate-limit.js";
import { newEventId, refused, retryReason } from "./record/outcome.js";
import { sessionIdProblem } from "./record/session-id.js";
import { RequestCache } from "./request-cache.js";

const UNUSABLE_SESSION = "invalid-session";
const BLOCKING = new Set<AgentEvent["type"]>(["pre_action", "pre_prompt", "confirmation"]);

interface Parts {
  context: Context;
  judge: Judge;
  answers: Answers;
  operators: Operators;
  rateLimit: RateLimit;
  metrics: Metrics;
  hold: boolean;
  /** Resolves to why the team's operators cannot be asked, if they cannot. */
  reachOperators(): Promise<string | undefined>;
  /** Awaited, for an event that gets no verdict. */
  onEvent?(event: AgentEvent): Promise<unknown> | undefined;
}

/** An event's way from arrival to reply. Whatever goes wrong on it ends in a block. */
export class Intake {
  readonly requests: RequestCache;
  private lastFailure: string | undefined;

  constructor(private readonly parts: Parts) {
    this.requests = new RequestCache(parts.context.now);
  }

  judge(event: AgentEvent, options: JudgeOptions = {}): Promise<Outcome> {
    if (options.requestId === undefined) return this.answer(event, options);
    return this.requests
      .once(event, options, () => this.answer(event, options))
      .catch((error) => this.refuse(event, `the call cannot be read: ${messageOf(error)}`));
  }

  async refuse(source: EventSource, reason: string): Promise<Outcome> {
    const { judge, metrics } = this.parts;
    const { agentId, framework, adapter, principal, traceId, eventId = newEventId() } = source;
    const sessionId = sessionIdProblem(source.sessionId) ? UNUSABLE_SESSION : source.sessionId;
    const event = {
      type: "error",
      subtype: "invalid",
      sessionId,
      agentId,
      framework,
      adapter,
      principal,
      traceId,
    } as const;
    const outcome = await judge
      .refuse(event, refused(eventId, "input_invalid", reason))
      .catch((error) => this.failed(eventId, error));
    metrics.count(outcome, framework);
    return outcome;
  }

  async recordBlock(
    event: AgentEvent,
    { reason, policyId }: Pick<Outcome, "reason" | "policyId">,
  ): Promise<void> {
    if (sessionIdProblem(event.sessionId)) return;
    const eventId = event.eventId ?? newEventId();
    const outcome = { ...refused(eventId, "upstream_unavailable", reason), policyId };
    await this.parts.judge.refuse(event, outcome).catch((error) => this.failed(eventId, error));
  }

  private async answer(event: AgentEvent, options: JudgeOptions): Promise<Outcome> {
    const { context, judge, rateLimit, metrics, hold } = this.parts;
    const problem = sessionIdProblem(event.sessionId);
    if (problem) return this.refuse(event, problem);

    const eventId = event.eventId ?? newEventId();
    const start = performance.now();
    let seconds = 0;
    let outcome: Outcome;
    try {
      const wait = BLOCKING.has(event.type) ? rateLimit.take(event.sessionId, context.now()) : 0;
      outcome = await (wait > 0
        ? judge.refuse(event, this.tooFast(eventId, wait))
        : judge.decide(event, eventId, options));
      seconds = (performance.now() - start) / 1000;
      this.lastFailure = undefined;
      if (outcome.verdict === "defer") outcome = await this.follow(event, outcome, hold ? options : {});
      if (!BLOCKING.has(event.type)) await this.parts.onEvent?.(event);
    } catch (error) {
      outcome = this.failed(eventId, error);
    }
    metrics.count(outcome, event.framework, seconds);
    return outcome;
  }

  /** Holds a deferred call for its answer. It can defer anew, as when a twin of it used the grant first. */
  private async follow(event: AgentEvent, deferred: Outcome, options: JudgeOptions): Promise<Outcome> {
    const { judge, answers } = this.parts;
    let outcome = deferred;
    while (outcome.verdict === "defer" && outcome.approvalId) {
      const { approvalId } = outcome;
      let closed: Approval | undefined;
      if (outcome.decision?.operatorsOnly) {
        const problem = await this.parts.reachOperators();
        if (problem) return this.denyUnasked(event, outcome, approvalId, problem);
        // Reaching them may have brought the answer to an earlier try.
        const approval = await answers.find(approvalId);
        if (approval?.state !== "pending") closed = approval;
      }
      closed ??= await holdFor(approvalId, options, this.parts);
      if (!closed)
        return {
          ...outcome,
          reason: retryReason(outcome.reason, approvalId, outcome.decision?.operatorsOnly),
        };
      outcome = await (closed.resolution?.decision === "deny"
        ? judge.deny(event, outcome, closed)
        : judge.decide(event, outcome.eventId, { ...options, deadline: options.holdUntil }, true));
    }
    return outcome;
  }

  private async denyUnasked(event: AgentEvent, deferred: Outcome, approvalId: string, problem: string) {
    const reason = `${deferred.reason}. Only the team's operators may allow this, and they cannot be reached: ${problem}`;
    await this.parts.answers.cancel(approvalId, "system", "the team's gateway cannot be reached");
    const { retryAfterMs: _, ...rest } = deferred;
    return this.parts.judge.refuse(event, { ...rest, verdict: "block", source: "system", reason });
  }

  private tooFast(eventId: string, waitMs: number): Outcome {
    const reason =
      `rate limit: this session has sent ${this.parts.rateLimit.perMinute} events in a minute; ` +
      `retry in ${Math.ceil(waitMs / 1000)} s`;
    return { ...refused(eventId, "rate_limited", reason), retryAfterMs: Math.ceil(waitMs) };
  }

  private failed(eventId: string, error: unknown): Outcome {
    const cause = redact(messageOf(error));
    if (cause !== this.lastFailure) this.parts.context.warn(`Refusing calls, because ${cause}`);
    this.lastFailure = cause;
    return refused(eventId, "upstream_unavailable", `the verdict could not be stored, because ${cause}`);
  }
}
