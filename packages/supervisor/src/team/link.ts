import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "@clawsentry/common";
import { sha256 } from "@clawsentry/common/crypto";
import * as v from "valibot";
import type { Answers } from "../approvals/answers.js";
import type { Operators } from "../approvals/operators.js";
import type { Context } from "../context.js";
import type { AgentEvent } from "../events.js";
import { type HookState, type MemberReport, type ReportReply, reportReplySchema } from "../wire/index.js";
import { readBatch } from "./outbox.js";
import { moveTo, positionIn, sentUpTo, takeTurn } from "./position.js";

const IDLE_MS = 10_000;
/** Records are gathered for this long, so that a busy agent sends few requests. */
const GATHER_MS = 1000;
const WHILE_ASKING_MS = 500;
/** An approval that is this old is no longer being waited for. */
const ASKING_MS = 60_000;
const RETRY_MS = 3000;
/** Clients give the hook at a session's end three seconds. */
const SESSION_WAIT_MS = 2000;
/** Between the reports of processes that do not stay. */
const PASSING_MS = 30_000;

/** This machine's place in a team. */
export interface Membership {
  joinedAt: number;
  machine: string;
  /** Posts a report to the team's gateway. Rejects unless the gateway took it. */
  send(report: Partial<MemberReport>): Promise<unknown>;
  /** The copy of the team's policy that is in force here. */
  policy(): string | undefined;
  /** Replaces that copy. Throws if this text cannot be used. */
  keepPolicy(text: string): void;
}

export interface LinkOptions {
  /** Asked before each report, so that joining and leaving need no restart. */
  membership(): Membership | undefined;
  version: string;
  /** Names a workspace as it is named on everyone's machine. */
  projectOf(workspace: string): string;
  /** Report without being asked to, for as long as the supervisor is open. */
  stays: boolean;
}

export type ReportExtras = { hooks?: HookState[]; left?: boolean };

/** A member's side of a team: it sends what the store holds, and brings back the policy and operators' answers. */
export class Link {
  /** The last report got through. Until one does, reports carry no entries. */
  private isReached = false;
  private queue: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  private problem: string | undefined;
  private refusedPolicy: string | undefined;
  private detach: (() => void) | undefined;

  constructor(
    private readonly context: Context,
    private readonly answers: Answers,
    private readonly operators: Operators,
    private readonly options: LinkOptions,
  ) {
    if (!options.stays) return;
    const stop = context.store.onCommit(
      ({ approvals }) => this.problem ?? this.syncIn(approvals ? 0 : GATHER_MS),
    );
    context.closing.addEventListener("abort", () => {
      stop();
      clearTimeout(this.timer);
    });
    this.syncIn(0);
  }

  get isMember(): boolean {
    return this.options.membership() !== undefined;
  }

  /** Sends all that waits. It resolves to why that failed, if it did, and never rejects. */
  sync(extras: ReportExtras = {}): Promise<string | undefined> {
    const done = this.queue
      .then(() => this.report(extras))
      .then(
        (nextMs) => this.finish(undefined, nextMs),
        (error) => this.finish(messageOf(error), RETRY_MS),
      );
    this.queue = done;
    return done;
  }

  /** As `sync`, for a caller that cannot wait long. */
  syncWithin(ms: number): Promise<string | undefined> {
    return Promise.race([this.sync(), delay(ms, "it did not answer in time", { ref: false })]);
  }

  /**
   * For an event that is no verdict. A session starts under the newest policy, and its records are sent before a CI
   * job ends. Where no process stays, both also happen now and then after a call.
   */
  onEvent({ type, subtype }: AgentEvent): Promise<unknown> | undefined {
    const isPassing = type === "post_action" && !this.options.stays;
    const isDue = subtype === "session:end" || (subtype === "session:start" && !this.isReached);
    if (!(isDue || isPassing) || this.problem || !this.isMember) return undefined;
    const { store, now } = this.context;
    return isDue
      ? this.syncWithin(SESSION_WAIT_MS)
      : takeTurn(store, now(), PASSING_MS).then((isTurn) =>
          isTurn ? this.syncWithin(SESSION_WAIT_MS) : undefined,
        );
  }

  private finish(problem: string | undefined, nextMs: number): string | undefined {
    if (problem && problem !== this.problem && this.options.stays)
      this.context.warn(`Records wait for the team's gateway: ${problem}`);
    if (problem) {
      this.watched(false);
      this.isReached = false;
    }
    this.problem = problem;
    this.syncIn(nextMs);
    return problem;
  }

  private syncIn(ms: number): void {
    const dueAt = performance.now() + ms;
    if (dueAt >= this.dueAt || !this.options.stays || this.context.closing.aborted) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => {
      this.dueAt = Number.POSITIVE_INFINITY;
      void this.sync();
    }, ms).unref();
  }

  /** Resolves to how soon the next report is due. */
  private async report(extras: ReportExtras): Promise<number> {
    const { store, now } = this.context;
    for (;;) {
      const membership = this.options.membership();
      if (!membership) {
        this.watched(false);
        return IDLE_MS;
      }
      const open = await store.openApprovals();
      const position = await positionIn(store, membership.joinedAt);
      const after = await sentUpTo(store, position);
      const { isCut, entries, ...rows } = this.isReached
        ? await readBatch(store, after, this.options.projectOf)
        : { isCut: true, entries: [] };
      const policy = membership.policy();
      const sent = await membership.send({
        source: position.source,
        machine: membership.machine,
        version: this.options.version,
        policy: policy === undefined ? null : sha256(policy),
        waiting: open.map(({ id }) => id),
        after,
        ...extras,
        ...({ entries, ...rows } as Partial<MemberReport>),
      });
      const reply = v.parse(reportReplySchema, sent);
      this.isReached = true;
      if (reply.cursor) await moveTo(store, position, reply.cursor);
      const last = entries.at(-1);
      const isTaken = !last || (reply.cursor?.id === last.id && reply.cursor.at === last.at);
      const isNewPolicy = await this.carryOut(reply, membership);
      if (isCut || !isTaken || isNewPolicy) continue;
      if (open.length === 0) return IDLE_MS;
      return open.some(({ call }) => now() - call.at < ASKING_MS) ? WHILE_ASKING_MS : RETRY_MS;
    }
  }

  /** Says whether the policy has changed. */
  private async carryOut(
    { policy, watched, answers }: ReportReply,
    membership: Membership,
  ): Promise<boolean> {
    this.watched(watched);
    for (const { id, ...answer } of answers) {
      const result = await this.answers.resolve(id, answer, "team");
      if (result.status === "invalid")
        await this.answers.resolve(id, { decision: "deny", by: answer.by, reason: result.error }, "team");
    }
    if (policy === undefined || policy === membership.policy()) return false;
    // It may have left the team while this report was on its way.
    if (this.options.membership()?.joinedAt !== membership.joinedAt) return false;
    try {
      membership.keepPolicy(policy);
      return true;
    } catch (error) {
      if (policy !== this.refusedPolicy)
        this.context.warn(`The last good team policy stays in force: ${messageOf(error)}`);
      this.refusedPolicy = policy;
      return false;
    }
  }

  /** An operator who watches the team's gateway can answer here too, so calls are held for them. */
  private watched(isWatched: boolean): void {
    if (isWatched) this.detach ??= this.operators.attach();
    else {
      this.detach?.();
      this.detach = undefined;
    }
  }
}
