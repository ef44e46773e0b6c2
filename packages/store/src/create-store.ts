import type { Driver } from "./driver.js";
import { countRecords } from "./queries/counts.js";
import {
  approvalQueue,
  byIds,
  entries,
  findAlerts,
  findSessions,
  openApprovals,
  stateOf,
} from "./queries/keyed.js";
import { findRecords, lastId, oldestTime, readLog } from "./queries/records.js";
import { deleteBefore, discountGap, trimAlerts } from "./retention.js";
import { totalsSince, trendSince } from "./rollups/buckets.js";
import { Rollups } from "./rollups/fold.js";
import type { Alert, Approval, SessionTotals } from "./rows.js";
import { alerts, approvals, sessions } from "./schema.js";
import type { Store, StoreOptions } from "./store-types.js";
import { createTransactions } from "./transactions.js";

const THIRTY_DAYS_S = 2_592_000;
const PRUNE_EVERY_MS = 60_000;
const SHORTEST_TREND_MS = 3_600_000;
/** A probe must be larger than a verdict, or it would fit on a disk where none does. */
const PROBE_REPEATS = 2000;
const OWN_SESSION = "clawsentry:store";

/** All of a store that is the same for every database. */
export function createStore(driver: Driver, options: StoreOptions): Store {
  const { retentionSeconds = THIRTY_DAYS_S, cachedSessions, now = Date.now, onWarning } = options;
  const listeners = new Set<Parameters<Store["onCommit"]>[0]>();
  const publish = (change: { approvals: boolean }) => {
    for (const listener of listeners) listener(change);
  };
  let closed = false;
  const inBackground = (what: string, work: Promise<void> | undefined) =>
    work?.catch((error: Error) => closed || onWarning?.(`Could not ${what}: ${error.message}`));

  const { cache, commits, transactions } = createTransactions(driver, cachedSessions, (change, logged) => {
    if (logged > 0 || change.approvals) publish(change);
    inBackground("add up the reports", rollups.logged(logged));
  });
  const rollups: Rollups = new Rollups(driver, transactions);
  driver.watch(publish);

  async function prune(): Promise<void> {
    await rollups.catchUp();
    await trimAlerts(driver);
    if (retentionSeconds <= 0) return;
    const cutoff = Math.floor(now() / 1000 - retentionSeconds) * 1000;
    const [newest] = await readLog(driver, (await lastId(driver)) - 1, 1);
    // Ids go on from the newest entry, so the log must never be left without one.
    if (newest && newest.at < cutoff) {
      await transactions.run(OWN_SESSION, (tx) =>
        tx.notice({ at: now(), session_id: "", type: "pruned", risk: "low", fields: {} }),
      );
    }
    await deleteBefore(driver, await discountGap(driver, cutoff, now()), (sessionId) =>
      cache.forget(sessionId),
    );
  }
  const timer = setInterval(() => inBackground("delete old records", prune()), PRUNE_EVERY_MS).unref();

  /** Reports are exact, except that a database which cannot be written still gives its last sums. */
  async function summed<Result>(read: () => Promise<Result>): Promise<Result> {
    await rollups.catchUp().catch((error) => {
      if (!commits.problem) throw error;
    });
    return read();
  }

  return {
    backend: driver.backend,
    state: transactions,
    transact: (sessionId, work) => transactions.run(sessionId, work),
    stateOf: (sessionIds, keyPrefix) => stateOf(driver, sessionIds, keyPrefix),
    entries: (sessionId, keys) => entries(driver, sessionId, keys),

    records: (filter) => findRecords(driver, filter),
    countRecords: (filter) => countRecords(driver, filter),
    log: (after, limit) => readLog(driver, after, limit),
    lastId: () => lastId(driver),
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    approval: async (id) => (await byIds<Approval>(driver, approvals, [id]))[0],
    openApprovals: (filter) => openApprovals(driver, filter),
    approvals: (ids) => byIds<Approval>(driver, approvals, ids),
    approvalQueue: () => approvalQueue(driver),
    alert: async (id) => (await byIds<Alert>(driver, alerts, [id]))[0],
    alerts: (filter) => findAlerts(driver, filter),

    session: (id) => summed(async () => (await byIds<SessionTotals>(driver, sessions, [id]))[0]),
    sessions: (filter) => summed(() => findSessions(driver, filter)),
    totals: (times) =>
      summed(async () => {
        // The large buckets around the oldest record still count those that retention took.
        const oldest = (await oldestTime(driver)) ?? now();
        return totalsSince(
          driver,
          times.map((since) => Math.max(since, oldest)),
        );
      }),
    trend: (since) =>
      summed(async () => {
        const from = since || Math.min((await oldestTime(driver)) ?? now(), now() - SHORTEST_TREND_MS);
        return trendSince(driver, from, now());
      }),

    prune,
    async problem() {
      try {
        await lastId(driver);
        if (!commits.problem) return undefined;
        await transactions.run(OWN_SESSION, (tx) =>
          tx.state.set("probe", crypto.randomUUID().repeat(PROBE_REPEATS)),
        );
        await transactions.run(OWN_SESSION, (tx) => tx.state.delete("probe"));
        return undefined;
      } catch (error) {
        return (error as Error).message;
      }
    },
    async close() {
      closed = true;
      clearInterval(timer);
      await commits.settled();
      await driver.close();
    },
  };
}
