import { and, desc, eq, gte, inArray, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import { type Driver, query } from "../driver.js";
import { rankOf, storable } from "../encode.js";
import type { Alert, Approval, SessionTotals } from "../rows.js";
import { alerts, approvals, sessions, state } from "../schema.js";
import { storedKey } from "../state-key.js";
import type { AlertFilter, ApprovalFilter, SessionFilter, Store } from "../store-types.js";
import { clampLimit } from "./limit.js";

const parse = <Body>({ body }: { body: string }): Body => JSON.parse(body);
const isOpen = eq(approvals.state, "pending");

export async function byIds<Body>(
  driver: Driver,
  table: typeof approvals | typeof alerts | typeof sessions,
  ids: readonly string[],
): Promise<Body[]> {
  const wanted = inArray(table.id, ids.map(storable));
  return (await driver.lookup(query.select({ body: table.body }).from(table).where(wanted))).map(parse<Body>);
}

export async function openApprovals(driver: Driver, filter: ApprovalFilter = {}): Promise<Approval[]> {
  const { sessionId, expiredBy } = filter;
  const rows = await driver.lookup(
    query
      .select({ body: approvals.body })
      .from(approvals)
      .where(
        and(
          isOpen,
          sessionId === undefined ? undefined : eq(approvals.session_id, storable(sessionId)),
          expiredBy === undefined ? undefined : lte(approvals.expires_at, Math.floor(expiredBy)),
        ),
      )
      .orderBy(approvals.expires_at)
      .limit(clampLimit(filter.limit, 1000, 1000)),
  );
  return rows.map(parse<Approval>);
}

export async function approvalQueue(driver: Driver): ReturnType<Store["approvalQueue"]> {
  const [queue] = await driver.lookup(
    sql<{ open: number; next: number | null }>`
      select count(*) as "open", min(${approvals.expires_at}) as "next" from ${approvals} where ${isOpen}`,
  );
  return { open: queue?.open ?? 0, nextExpiry: queue?.next ?? null };
}

export async function findAlerts(driver: Driver, filter: AlertFilter = {}): ReturnType<Store["alerts"]> {
  const { severity, acknowledged, since, metric } = filter;
  const rows = await driver.lookup(
    query
      .select({ body: alerts.body })
      .from(alerts)
      .where(
        and(
          severity && eq(alerts.severity, rankOf(severity)),
          acknowledged === undefined ? undefined : eq(alerts.acknowledged, Number(acknowledged)),
          metric === undefined
            ? undefined
            : driver.contains(alerts.body, `"metric":${JSON.stringify(metric)}`),
          since === undefined ? undefined : gte(alerts.at, Math.ceil(since)),
        ),
      )
      .orderBy(desc(alerts.at))
      .limit(clampLimit(filter.limit, 100, 1000)),
  );
  const [open] = await driver.lookup(
    sql<{ total: number }>`select count(*) as total from ${alerts} where ${eq(alerts.acknowledged, 0)}`,
  );
  return { alerts: rows.map(parse<Alert>), unacknowledged: open?.total ?? 0 };
}

/**
 * One index serves both orders, so that a session costs one index entry to update: each combination of
 * `ended` and risk gives its own first few, and those are merged. At one level of risk, the session with
 * more high-risk events is the riskier.
 */
export async function findSessions(driver: Driver, filter: SessionFilter = {}): Promise<SessionTotals[]> {
  const limit = clampLimit(filter.limit, 50, 200);
  const byRisk = filter.sort !== "last_event";
  const runs: SQL[] = [];
  for (const ended of filter.active ? [0] : [0, 1]) {
    for (let risk = rankOf(filter.minRisk ?? "low"); risk <= rankOf("critical"); risk++) {
      const counted = byRisk && risk >= rankOf("high");
      const weight = counted ? driver.numberIn(sessions.body, "high_risk_events") : sql`0`;
      runs.push(sql`select * from (
        select id, risk, last_at, ${weight} as weight from ${sessions}
        where ended = ${ended} and risk = ${risk} and last_at >= ${Math.ceil(filter.since ?? 0)}
        order by ${sql.raw(counted ? "weight desc, " : "")}last_at desc limit ${limit}) as run`);
    }
  }
  const order = sql.raw(`${byRisk ? "top.risk desc, top.weight desc, " : ""}top.last_at desc`);
  const rows = await driver.lookup(
    sql<{ body: string }>`
      select body from (
        select * from (${sql.join(runs, sql` union all `)}) as top order by ${order} limit ${limit}
      ) as top join ${sessions} on ${sessions.id} = top.id order by ${order}`,
  );
  return rows.map(parse<SessionTotals>);
}

export async function stateOf(
  driver: Driver,
  sessionIds: readonly string[],
  keyPrefix = "",
): ReturnType<Store["stateOf"]> {
  const found = new Map(sessionIds.map((id) => [storable(id), new Map<string, unknown>()]));
  const prefix = JSON.stringify(keyPrefix).slice(0, -1);
  const rows = await driver.lookup(
    query
      .select()
      .from(state)
      .where(
        and(
          inArray(state.session_id, [...found.keys()]),
          isNotNull(state.value),
          sql`substr(${state.key}, 1, ${sql.raw(String([...prefix].length))}) = ${prefix}`,
        ),
      ),
  );
  for (const row of rows) found.get(row.session_id)?.set(JSON.parse(row.key), JSON.parse(row.value));
  return new Map(sessionIds.map((id) => [id, found.get(storable(id)) ?? new Map()]));
}

export async function entries(
  driver: Driver,
  sessionId: string,
  keys: readonly string[],
): Promise<unknown[]> {
  const wanted = inArray(
    state.key,
    keys.map((key) => JSON.stringify(storedKey(key))),
  );
  const rows = await driver.lookup(
    query
      .select({ value: state.value })
      .from(state)
      .where(and(eq(state.session_id, storable(sessionId)), wanted, isNotNull(state.value))),
  );
  return rows.map(({ value }) => JSON.parse(value));
}
