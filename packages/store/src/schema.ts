import type { Tier, Verdict } from "@clawsentry/engine";
import { integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Approval } from "./rows.js";

// These name the columns for both databases: queries keep to the SQL that they share, and each driver
// renders them in its own dialect. Keys, indexes and exact types are in migrations.ts.

/** Records and notices. A notice has no verdict. `risk` is a rank from 0 to 3. */
export const log = sqliteTable("log", {
  id: integer().primaryKey(),
  at: integer().notNull(),
  session_id: text().notNull(),
  type: text().notNull(),
  subtype: text(),
  agent_id: text(),
  framework: text(),
  adapter: text(),
  workspace: text(),
  tool: text(),
  verdict: text().$type<Verdict>(),
  risk: integer().notNull(),
  tier: text().$type<Tier>(),
  score: real(),
  flags: integer().notNull(),
  event_id: text(),
  subject: text(),
  reason: text(),
  detail: text().notNull(),
  /** Set on the records of a team's members. */
  member: text(),
  project: text(),
});

/** Keys and values are JSON text. */
export const state = sqliteTable("session_state", {
  session_id: text().notNull(),
  key: text().notNull(),
  value: text().notNull(),
});

export const approvals = sqliteTable("approvals", {
  id: text().primaryKey(),
  session_id: text().notNull(),
  state: text().$type<Approval["state"]>().notNull(),
  expires_at: integer().notNull(),
  body: text().notNull(),
});

export const alerts = sqliteTable("alerts", {
  id: text().primaryKey(),
  at: integer().notNull(),
  severity: integer().notNull(),
  acknowledged: integer().notNull(),
  body: text().notNull(),
});

export const sessions = sqliteTable("sessions", {
  id: text().primaryKey(),
  risk: integer().notNull(),
  ended: integer().notNull(),
  last_at: integer().notNull(),
  body: text().notNull(),
});

export const buckets = sqliteTable("buckets", {
  id: integer().primaryKey(),
  body: text().notNull(),
});

/** The tables whose rows are replaced whole, by id. */
export const KEYED_TABLES = { approvals, alerts, sessions, buckets };

export type LogRow = typeof log.$inferSelect;
export type NewLogRow = typeof log.$inferInsert;
export type KeyedRow = {
  [Name in keyof typeof KEYED_TABLES]: { table: Name; row: (typeof KEYED_TABLES)[Name]["$inferSelect"] };
}[keyof typeof KEYED_TABLES];
