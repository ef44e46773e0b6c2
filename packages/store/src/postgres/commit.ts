import { getTableColumns } from "drizzle-orm";
import { type SessionWrite, touchesApprovals } from "../driver.js";
import { KEYED_TABLES, log } from "../schema.js";
import { versionAfter } from "../versions.js";

export const CHANNEL = "clawsentry";
/** Any number will do, if every gateway uses the same. */
export const WRITE_LOCK = 4_853_277_001;
/** A session's version is kept beside its state, under a key that no JSON text can be. */
export const VERSION_KEY = "";

const LOG_COLUMNS = Object.keys(getTableColumns(log)).filter((name) => name !== "id");

const upserts = Object.entries(KEYED_TABLES).map(([table, definition]) => {
  const updates = Object.keys(getTableColumns(definition)).map((name) => `${name} = excluded.${name}`);
  return `
    if keyed->'${table}' is not null then
      insert into ${table}
      select r.* from json_to_recordset(keyed->'${table}') as w(owner text, content json),
        json_populate_record(null::${table}, w.content) as r
      where w.owner <> all(stale)
      on conflict (id) do update set ${updates};
    end if;`;
});

/**
 * A whole group commit in one round trip, so the lock is never held while a gateway thinks. The lock
 * makes ids rise in commit order, which is what lets a reader resume from one. Gateways of different
 * releases share a database during an upgrade, so a change here needs a new name.
 */
export const CREATE_COMMIT = `
  create or replace function commit_v2(ids text[], versions bigint[], states json, entries json, keyed json, news text)
  returns text[] language plpgsql set enable_seqscan = off set plan_cache_mode = force_generic_plan as $$
  declare
    stale text[];
    positions bigint[];
    newest bigint;
  begin
    perform pg_advisory_xact_lock(${WRITE_LOCK});
    select coalesce(array_agg(w.id), '{}'), coalesce(array_agg(w.place), '{}') into stale, positions
    from unnest(ids, versions) with ordinality as w(id, version, place)
    where w.version <> coalesce(
      (select s.version from session_state s where session_id = w.id and key = '${VERSION_KEY}'), 0);

    insert into session_state
    select * from json_populate_recordset(null::session_state, states) where session_id <> all(stale)
    on conflict (session_id, key) do update set value = excluded.value, version = excluded.version;

    newest := coalesce((select max(id) from log), 0);
    insert into log (id, ${LOG_COLUMNS})
    select newest + row_number() over (order by ordinality), ${LOG_COLUMNS}
    from json_populate_recordset(null::log, entries) with ordinality where id <> all(positions);
    ${upserts.join("")}

    if news is not null then perform pg_notify('${CHANNEL}', news); end if;
    return stale;
  end $$;`;

export const CALL_COMMIT = "select commit_v2($1, $2, $3, $4, $5, $6) as stale";

/** Appending to the log depends on no earlier write, so it leaves other gateways' copies good. */
export function nextVersion({ version, state, keyed }: SessionWrite): number {
  return state.length + keyed.length > 0 ? versionAfter(version) : version;
}

export function commitArguments(
  writes: readonly SessionWrite[],
  versions: readonly number[],
  sender: string,
): unknown[] {
  const states = writes.flatMap((write, index) => {
    const version = versions[index];
    if (version === write.version) return [];
    const changes = [...write.state, { key: VERSION_KEY, value: null }];
    return changes.map(({ key, value }) => ({ session_id: write.sessionId, key, value, version }));
  });
  // Until the database gives it one, an entry's id says which write it is part of.
  const entries = writes.flatMap((write, index) => write.log.map((row) => ({ ...row, id: index + 1 })));

  // One statement cannot update a row twice, so the last write of each stands for all.
  const tables = new Map<string, Map<unknown, unknown>>();
  for (const { sessionId, keyed } of writes) {
    for (const { table, row } of keyed) {
      tables.set(table, (tables.get(table) ?? new Map()).set(row.id, { owner: sessionId, content: row }));
    }
  }
  const keyed = Object.fromEntries([...tables].map(([table, rows]) => [table, [...rows.values()]]));

  const approvals = touchesApprovals(writes);
  return [
    writes.map((write) => write.sessionId),
    writes.map((write) => write.version),
    JSON.stringify(states),
    JSON.stringify(entries),
    JSON.stringify(keyed),
    approvals || entries.length > 0 ? `${sender} ${approvals ? "approvals" : "log"}` : null,
  ];
}
