import { setImmediate as nextTurn } from "node:timers/promises";
import { and, between, desc, gte, inArray, lt, type SQL, sql } from "drizzle-orm";
import { type Driver, query } from "./driver.js";
import { bucketId, SIZES, secondOf } from "./rollups/buckets.js";
import { alerts, approvals, buckets, type KEYED_TABLES, log, sessions, state } from "./schema.js";

const KEPT_ALERTS = 5000;
/** Few enough that deleting them does not hold up verdicts. */
const CHUNK = 200;

/** A longer time with no entry at all may be a jump of the clock. */
const LONGEST_GAP_MS = 7 * 86_400_000;

type Table = typeof log | (typeof KEYED_TABLES)[keyof typeof KEYED_TABLES];

async function deleteAll(driver: Driver, table: Table, which: SQL | undefined): Promise<void> {
  const some = sql`select id from ${table} where ${which} limit ${CHUNK}`;
  const statement = sql`delete from ${table} where id in (${some}) returning id`;
  while ((await driver.lookup(statement)).length === CHUNK) await nextTurn();
}

export async function trimAlerts(driver: Driver): Promise<void> {
  const [oldestKept] = await driver.lookup(
    query
      .select({ at: alerts.at })
      .from(alerts)
      .orderBy(desc(alerts.at))
      .limit(1)
      .offset(KEPT_ALERTS - 1),
  );
  if (oldestKept) await deleteAll(driver, alerts, lt(alerts.at, oldestKept.at));
}

/**
 * Moves a cutoff that falls in a long gap of the log back past it. What came before the gap is then kept
 * until as much time has been seen to pass, so a clock that jumps ahead deletes nothing.
 */
export async function discountGap(driver: Driver, cutoff: number, now: number): Promise<number> {
  const times = () => query.select({ at: log.at }).from(log);
  const [before] = await driver.lookup(times().where(lt(log.at, cutoff)).orderBy(desc(log.at)).limit(1));
  if (!before) return cutoff;
  const [after] = await driver.lookup(times().where(gte(log.at, cutoff)).orderBy(log.at).limit(1));
  const gap = Math.min(after?.at ?? now, now) - before.at;
  return gap > LONGEST_GAP_MS ? Math.floor((cutoff - gap) / 1000) * 1000 : cutoff;
}

/** Deletes all that is older than `cutoff`, a whole second, except open approvals and their sessions. */
export async function deleteBefore(
  driver: Driver,
  cutoff: number,
  forget: (sessionId: string) => void,
): Promise<void> {
  await deleteAll(driver, log, lt(log.at, cutoff));
  await deleteAll(driver, alerts, lt(alerts.at, cutoff));
  await deleteAll(
    driver,
    approvals,
    and(inArray(approvals.state, ["resolved", "timeout"]), lt(approvals.expires_at, cutoff)),
  );
  for (const size of SIZES) {
    await deleteAll(
      driver,
      buckets,
      between(buckets.id, bucketId(size, 0), bucketId(size, secondOf(cutoff)) - 1),
    );
  }

  const idle = query
    .select({ id: sessions.id })
    .from(sessions)
    .where(
      and(
        sql`ended in (0, 1) and risk in (0, 1, 2, 3)`,
        lt(sessions.last_at, cutoff),
        sql`id not in (select session_id from ${approvals} where state = 'pending')`,
      ),
    )
    .limit(CHUNK);
  for (let found = await driver.lookup(idle); found.length > 0; found = await driver.lookup(idle)) {
    const ids = found.map(({ id }) => id);
    await driver.lookup(
      sql`delete from ${state} where ${inArray(state.session_id, ids)} returning session_id`,
    );
    for (const id of ids) forget(id);
    await driver.lookup(sql`delete from ${sessions} where ${inArray(sessions.id, ids)} returning id`);
    await nextTurn();
  }
}
