import { and, desc, gt, lte, type SQL, sql } from "drizzle-orm";
import { type Driver, query } from "../driver.js";
import { riskOf } from "../encode.js";
import type { RecordDetail } from "../rows.js";
import { log } from "../schema.js";
import type { RecordCounts, RecordFilter } from "../store-types.js";
import { lastId, matching } from "./records.js";

const PAGE = 2000;

function add(counts: Map<string, number>, name: string | null, amount = 1): void {
  if (name !== null) counts.set(name, (counts.get(name) ?? 0) + amount);
}

/** Records that arrive while the others are counted are left out, so that the counts agree. */
async function chosen(driver: Driver, filter: RecordFilter): Promise<SQL | undefined> {
  // The sum keeps the planner on the index that the filter suits.
  const all = and(matching(driver, filter), lte(sql`${log.id} + 0`, await lastId(driver)));
  if (!filter.limit) return all;
  const [oldest] = await driver.scan(
    query
      .select({ at: log.at, id: log.id })
      .from(log)
      .where(all)
      .orderBy(desc(log.at), desc(log.id))
      .limit(1)
      .offset(filter.limit - 1),
  );
  return and(all, oldest && sql`(${log.at}, ${log.id}) >= (${oldest.at}, ${oldest.id})`);
}

/** Rules have no column, so the few records that have findings are read. */
async function countRules(driver: Driver, which: SQL | undefined): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const withFindings = and(which, sql`${log.detail} like '%"findings":[{%'`);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: { id: number; detail: string }[] = await driver.scan(
      query
        .select({ id: log.id, detail: log.detail })
        .from(log)
        .where(and(withFindings, gt(log.id, after)))
        .orderBy(log.id)
        .limit(PAGE),
    );
    for (const { detail } of rows)
      for (const { rule } of (JSON.parse(detail) as RecordDetail).findings ?? []) add(counts, rule);
    after = rows[PAGE - 1]?.id;
  }
  return counts;
}

export async function countRecords(driver: Driver, filter: RecordFilter = {}): Promise<RecordCounts> {
  const which = await chosen(driver, filter);
  const columns = { verdict: log.verdict, risk: log.risk, framework: log.framework, tool: log.tool };
  const groups = await driver.scan(
    query
      .select({ ...columns, records: sql<number>`cast(count(*) as integer)`.as("records") })
      .from(log)
      .where(which)
      .groupBy(...Object.values(columns)),
  );
  const counts: RecordCounts = {
    total: 0,
    verdict: new Map(),
    risk: new Map(),
    framework: new Map(),
    tool: new Map(),
    rule: await countRules(driver, which),
  };
  for (const { verdict, risk, framework, tool, records } of groups) {
    counts.total += records;
    add(counts.verdict, verdict, records);
    add(counts.risk, riskOf(risk), records);
    add(counts.framework, framework, records);
    add(counts.tool, tool, records);
  }
  return counts;
}
