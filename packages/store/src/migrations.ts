export interface Dialect {
  /** A 64-bit integer. */
  integer: string;
  /** The columns that hold a state entry. */
  entry: string;
}

/** A database's version is the number of these that it has run. Add to the list; never edit an entry. */
export const MIGRATIONS: readonly ((dialect: Dialect) => string)[] = [
  ({ integer, entry }) => `
    create table log (
      id ${integer} primary key,
      at ${integer} not null,
      session_id text not null,
      type text not null,
      subtype text,
      agent_id text,
      framework text,
      adapter text,
      workspace text,
      tool text,
      verdict text,
      risk smallint not null,
      tier text,
      score double precision,
      flags smallint not null,
      event_id text,
      subject text,
      reason text,
      detail text not null
    );
    create index log_by_time on log (at, id);
    create index log_by_session on log (session_id, at, id);
    -- Plain work, which is nearly every row, stays out of these.
    create index log_stopped on log (at, id) where verdict <> 'allow';
    create index log_risky on log (at, id) where risk > 0;
    create index log_flagged on log (at, id) where flags > 0;

    create table session_state (
      session_id text not null,
      key text not null,
      ${entry},
      primary key (session_id, key)
    );

    create table approvals (
      id text primary key,
      session_id text not null,
      state text not null,
      expires_at ${integer} not null,
      body text not null
    );
    create index approvals_by_state on approvals (state, expires_at);

    create table alerts (
      id text primary key,
      at ${integer} not null,
      severity smallint not null,
      acknowledged smallint not null,
      body text not null
    );
    create index alerts_by_time on alerts (at);
    create index alerts_unacknowledged on alerts (acknowledged, at);

    create table sessions (
      id text primary key,
      risk smallint not null,
      ended smallint not null,
      last_at ${integer} not null,
      body text not null
    );
    create index sessions_by_risk on sessions (ended, risk, last_at);

    create table buckets (id ${integer} primary key, body text not null);
  `,
  () => `
    alter table log add column member text;
    alter table log add column project text;
    create index log_by_member on log (member, at, id) where member is not null;
  `,
];

/** The SQL that brings a database at `version` up to date. */
export function migrationsFrom(version: number, dialect: Dialect): string {
  if (version > MIGRATIONS.length) {
    throw new Error(
      `it was written by a newer ClawSentry (format ${version}; this one reads up to ${MIGRATIONS.length})`,
    );
  }
  return MIGRATIONS.slice(version)
    .map((migration) => migration(dialect))
    .join("\n");
}
