import { setTimeout as delay } from "node:timers/promises";
import * as v from "valibot";
import type { Answers } from "../approvals/answers.js";
import type { Operators } from "../approvals/operators.js";
import { type Context, causeOf } from "../context.js";
import { type HookState, type MemberReport, type ReportReply, reportReplySchema } from "../wire/index.js";
import { databaseId, readBatch, startOf } from "./outbox.js";
import { digestOf } from "./roster.js";

const IDLE_MS = 10_000;
/** Records are gathered for this long, so that a busy agent sends few requests. */
const GATHER_MS = 1000;
const WHILE_ASKING_MS = 500;
/** An approval that is this old is no longer being waited for. */
const ASKING_MS = 60_000;
const RETRY_MS = 3000;
/** Clients give the hook at a session's end three seconds. */
const SESSION_WAIT_MS = 2000;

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
  private position: { joinedAt: number; source: string; sent?: number } | undefined;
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
        (error) => this.finish(causeOf(error), RETRY_MS),
      );
    this.queue = done;
    return done;
  }

  /** As `sync`, for a caller that cannot wait long. */
  syncWithin(ms: number): Promise<string | undefined> {
    return Promise.race([this.sync(), delay(ms, "it did not answer in time", { ref: false })]);
  }

  /** A session starts under the newest policy, and its records are sent before a CI job ends. */
  onSessionEvent(subtype: string | undefined): Promise<unknown> | undefined {
    const isDue =
      subtype === "session:end" || (subtype === "session:start" && this.position?.sent === undefined);
    return isDue && !this.problem && this.isMember ? this.syncWithin(SESSION_WAIT_MS) : undefined;
  }

  private finish(problem: string | undefined, nextMs: number): string | undefined {
    if (problem && problem !== this.problem && this.options.stays)
      this.context.warn(`Records wait for the team's gateway: ${problem}`);
    if (problem) this.watched(false);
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
    const membership = this.options.membership();
    if (!membership) {
      this.watched(false);
      return IDLE_MS;
    }
    const { joinedAt, machine } = membership;
    if (this.position?.joinedAt !== joinedAt)
      this.position = { joinedAt, source: `${joinedAt}-${await databaseId(store)}` };
    const { position } = this;
    for (;;) {
      const open = await store.openApprovals();
      // The first report asks how far the gateway has got.
      const { isCut = true, ...batch } =
        position.sent === undefined ? {} : await readBatch(store, position.sent, this.options.projectOf);
      const policy = membership.policy();
      const sent = await membership.send({
        source: position.source,
        machine,
        version: this.options.version,
        policy: policy === undefined ? null : digestOf(policy),
        waiting: open.map(({ id }) => id),
        ...extras,
        ...(batch as Partial<MemberReport>),
      });
      const reply = v.parse(reportReplySchema, sent);
      position.sent = reply.cursor ?? (await startOf(store, joinedAt));
      const isNewPolicy = await this.carryOut(reply, membership);
      if (isCut || isNewPolicy) continue;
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
    try {
      membership.keepPolicy(policy);
      return true;
    } catch (error) {
      if (policy !== this.refusedPolicy)
        this.context.warn(`The last good team policy stays in force: ${causeOf(error)}`);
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
