import { setTimeout as sleep } from "node:timers/promises";
import type { KnownSecrets } from "@clawsentry/effects/secrets";
import { type SessionState, StateDraft, type StatePort } from "@clawsentry/engine";
import type { Driver } from "./driver.js";
import { encodeAlert, encodeApproval, encodeNotice, encodeRecord, storable } from "./encode.js";
import { GroupCommit, type Rows } from "./group-commit.js";
import { secretsOfRecord } from "./redact.js";
import type { Alert, Approval, NewNotice, NewRecord } from "./rows.js";
import type { KeyedRow, NewLogRow } from "./schema.js";
import { type CachedSession, SessionCache } from "./session-cache.js";
import type { Transaction } from "./store-types.js";

const MAX_ATTEMPTS = 40;
const CACHED_SESSIONS = 4000;

class PendingWrites implements Transaction, Rows {
  readonly log: NewLogRow[] = [];
  readonly keyed: KeyedRow[] = [];

  callbacks: (() => void)[] | undefined;
  /** Those of the latest record, since the notices and alerts that follow it are about its call. */
  private secrets: KnownSecrets | undefined;

  constructor(readonly state: CachedSession) {}

  afterwards(callback: () => void): void {
    this.callbacks = [...(this.callbacks ?? []), callback];
  }

  record(record: NewRecord): void {
    this.secrets = secretsOfRecord(record);
    this.log.push(encodeRecord(record, this.secrets));
  }

  notice(notice: NewNotice): void {
    this.log.push(encodeNotice(notice, this.secrets));
  }

  putApproval(approval: Approval): void {
    this.keyed.push(encodeApproval(approval));
  }

  putAlert(alert: Alert): void {
    this.keyed.push(encodeAlert(alert, this.secrets));
  }
}

function update<Result>(session: CachedSession, work: (state: SessionState) => Result): Result {
  const draft = new StateDraft(session);
  const result = work(draft);
  for (const [key, value] of draft.changes) session.set(key, value);
  return result;
}

/**
 * Optimistic transactions. Those of one session in this process share its cached state, so each sees the
 * others' changes at once, and if that state turns out to be stale or cannot be saved, none is committed.
 */
export class Transactions implements StatePort {
  constructor(
    private readonly cache: SessionCache,
    private readonly commits: GroupCommit,
  ) {}

  update<Result>(sessionId: string, work: (state: SessionState) => Result): Result | Promise<Result> {
    const session = this.cache.find(storable(sessionId));
    if (session && session.working > 0) return update(session, work);
    return this.run(sessionId, (tx) => update(tx.state, work));
  }

  async run<Result>(
    sessionId: string,
    work: (tx: PendingWrites) => Result | Promise<Result>,
  ): Promise<Result> {
    const id = storable(sessionId);
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      // Gateways that keep beating each other to one session fall out of step.
      if (attempt > 2) await sleep(Math.random() * attempt * 2);
      for (let old = this.cache.find(id); old?.spoiled; old = this.cache.find(id)) await departure(old);

      const session = this.cache.pin(id);
      const tx = new PendingWrites(session);
      try {
        if (session.loading) await session.loading;
        let result: Result | Promise<Result>;
        session.working++;
        try {
          result = work(tx);
          if (result instanceof Promise) result = await result;
        } finally {
          session.working--;
        }
        if (!(await this.commits.add(session, tx)).has(session)) return result;
      } catch (error) {
        if (session.loading || session.dirty) session.spoiled = true;
        throw error;
      } finally {
        this.cache.unpin(session);
        if (tx.callbacks) for (const callback of tx.callbacks) callback();
      }
    }
    throw new Error("other gateways kept changing this session");
  }
}

function departure(session: CachedSession): Promise<void> {
  return new Promise((resolve) => {
    session.waiting ??= [];
    session.waiting.push(resolve);
  });
}

export function createTransactions(
  driver: Driver,
  cachedSessions = CACHED_SESSIONS,
  committed: (change: { approvals: boolean }, logged: number) => void = () => {},
) {
  const cache = new SessionCache(driver, cachedSessions);
  const commits = new GroupCommit(driver, committed);
  return { cache, commits, transactions: new Transactions(cache, commits) };
}
