import { and, asc, desc, eq, gt, gte, inArray, isNotNull, lt, or, type SQL, sql } from "drizzle-orm";
import { type Driver, likePattern, query } from "../driver.js";
import { decodeEntry, decodeRecord, FLAGS, rankOf, storable } from "../encode.js";
import type { LogEntry } from "../rows.js";
import { log } from "../schema.js";
import type { RecordFilter, Store } from "../store-types.js";
import { clampLimit } from "./limit.js";
import { searching } from "./search.js";

function when<Value>(
  value: Value | undefined,
  condition: (value: Value) => SQL | undefined,
): SQL | undefined {
  return value === undefined ? undefined : condition(value);
}

/** A planner only uses a partial index when it sees that index's own condition, with no parameter. */
function partialIndex(filter: RecordFilter): SQL | undefined {
  if (filter.reviewed || filter.checkpoint) return sql`${log.flags} > 0`;
  if (filter.verdict && filter.verdict !== "allow") return sql`${log.verdict} <> 'allow'`;
  return (filter.risk ?? filter.minRisk ?? "low") === "low" ? undefined : sql`${log.risk} > 0`;
}

function inProject(name: string): SQL | undefined {
  const ending = `%/${likePattern(name).slice(1, -1)}`;
  return or(
    ...[log.project, log.workspace].flatMap((column) => [
      eq(column, name),
      sql`${column} like ${ending} escape '\\'`,
    ]),
  );
}

export function matching(driver: Driver, filter: RecordFilter): SQL | undefined {
  const flags = (filter.reviewed ? FLAGS.reviewed : 0) | (filter.checkpoint ? FLAGS.checkpoint : 0);
  return and(
    isNotNull(log.verdict),
    partialIndex(filter),
    when(filter.sessionId, (id) => eq(log.session_id, storable(id))),
    when(filter.eventId, (id) => eq(log.event_id, storable(id))),
    when(filter.agentId, (id) => eq(log.agent_id, storable(id))),
    when(filter.member, (name) => eq(log.member, storable(name.toLowerCase()))),
    when(filter.project, (name) => inProject(storable(name))),
    when(filter.eventType, (type) => eq(log.type, type)),
    when(filter.tool, (tool) => sql`lower(${log.tool}) = lower(${storable(tool)})`),
    when(filter.verdict, (verdict) => eq(log.verdict, verdict)),
    when(filter.risk, (risk) => eq(log.risk, rankOf(risk))),
    when(filter.minRisk, (risk) => gte(log.risk, rankOf(risk))),
    when(filter.since, (since) => gte(log.at, Math.ceil(since))),
    when(filter.until, (until) => lt(log.at, Math.ceil(until))),
    when(flags || undefined, (wanted) => sql`(${log.flags} & ${wanted}) = ${wanted}`),
    filter.findings ? and(inArray(log.type, ["post_action", "pre_prompt"]), sql`${log.risk} > 0`) : undefined,
    when(filter.text, (text) => searching(driver, text)),
  );
}

export async function findRecords(driver: Driver, filter: RecordFilter = {}): ReturnType<Store["records"]> {
  const oldestFirst = filter.order === "oldest";
  const limit = clampLimit(filter.limit, 100, 1000);
  let pastCursor: SQL | undefined;
  if (filter.cursor !== undefined) {
    const [last] = await driver.lookup(
      query.select({ at: log.at }).from(log).where(eq(log.id, filter.cursor)),
    );
    // Retention takes the oldest first, so a record that is gone lay before all that are left.
    const position = sql`(${last?.at ?? 0}, ${filter.cursor})`;
    pastCursor = sql`(${log.at}, ${log.id}) ${sql.raw(oldestFirst ? ">" : "<")} ${position}`;
  }
  const direction = oldestFirst ? asc : desc;
  const rows = await driver.scan(
    query
      .select()
      .from(log)
      .where(and(matching(driver, filter), pastCursor))
      .orderBy(direction(log.at), direction(log.id))
      .limit(limit + 1),
  );
  const records = rows.slice(0, limit).map(decodeRecord);
  return { records, next: rows.length > limit ? (records.at(-1)?.id ?? null) : null };
}

export async function readLog(driver: Driver, after: number, limit: number): Promise<LogEntry[]> {
  const rows = await driver.lookup(
    query.select().from(log).where(gt(log.id, after)).orderBy(log.id).limit(limit),
  );
  return rows.map(decodeEntry);
}

export async function lastId(driver: Driver): Promise<number> {
  const [last] = await driver.lookup(query.select({ id: log.id }).from(log).orderBy(desc(log.id)).limit(1));
  return last?.id ?? 0;
}

export async function oldestTime(driver: Driver): Promise<number | undefined> {
  const [first] = await driver.lookup(query.select({ at: log.at }).from(log).orderBy(log.at).limit(1));
  return first?.at;
}
