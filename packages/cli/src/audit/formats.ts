import type { RecordFilter, Store } from "@clawsentry/store";
import { type Look, labelled, table, visible, visibleJson } from "../terminal/text.js";
import type { Row } from "./rows.js";

type Pages = AsyncIterable<Row[]>;

const COLUMNS = [
  ...["record_id", "timestamp", "session_id", "agent_id", "source_framework", "event_type", "tool_name"],
  ...[
    "decision",
    "risk_level",
    "actual_tier",
    "command",
    "reason",
    "rules",
    "approval_id",
    "granted_by",
    "checkpoint",
    "principal",
    "shadowed",
    "member",
    "machine",
    "project",
  ],
] as (keyof Row)[];

function csvCell(value: Row[keyof Row]): string {
  const plain = Array.isArray(value) ? value.join(" ") : String(value ?? "");
  const text = plain.replace(/[^\n\t]+/g, visible);
  // A spreadsheet runs a cell that starts like a formula.
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\n])/.test(text) ? `'${text}` : text;
  return /[",;\n\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const csvLine = (cells: Row[keyof Row][]) => `${cells.map(csvCell).join(",")}\r\n`;

async function* csv(pages: Pages) {
  yield csvLine(COLUMNS);
  for await (const rows of pages) yield rows.map((row) => csvLine(COLUMNS.map((name) => row[name]))).join("");
}

async function* json(pages: Pages) {
  let opening = "[\n";
  for await (const rows of pages) {
    yield opening + rows.map((row) => visibleJson(row)).join(",\n");
    opening = ",\n";
  }
  yield opening === "[\n" ? "[]\n" : "\n]\n";
}

async function* asTable(pages: Pages, look: Look) {
  let empty = true;
  for await (const rows of pages) {
    const cells = rows.map((row) => [
      row.timestamp.slice(0, 19).replace("T", " "),
      row.session_id.slice(0, 36),
      row.shadowed ? `allow (shadow: ${row.shadowed})` : row.decision,
      row.risk_level,
      (row.tool_name ?? row.event_type).slice(0, 24),
      row.command.slice(0, 1000),
    ]);
    yield `${table(look, ["TIME (UTC)", "SESSION", "DECISION", "RISK", "TOOL", "COMMAND"], cells).join("\n")}\n`;
    empty = false;
  }
  if (empty) yield "No records match.\n";
}

export const FORMATS = { table: asTable, json, csv };
export type Format = keyof typeof FORMATS;

/** How many of the records have each decision, risk, tool, agent and rule. */
export async function* statistics(
  store: Pick<Store, "countRecords">,
  filter: RecordFilter,
  format: Format,
  look: Look,
) {
  const { total, verdict, risk, framework, tool, rule } = await store.countRecords(filter);
  const tallies = {
    decision: verdict,
    risk_level: risk,
    source_framework: framework,
    tool_name: tool,
    rules: rule,
  };
  const ranked = Object.entries(tallies).map(([name, counts]) => ({
    name,
    counts: [...counts].sort((a, b) => b[1] - a[1]),
  }));
  if (format === "json") {
    const groups = ranked.map(({ name, counts }) => [`by_${name}`, Object.fromEntries(counts)]);
    yield `${visibleJson({ total, ...Object.fromEntries(groups) }, 2)}\n`;
  } else if (format === "csv") {
    const lines = ranked.flatMap(({ name, counts }) => counts.map((count) => [name, ...count]));
    yield [["group", "value", "count"], ["total", "", total], ...lines].map(csvLine).join("");
  } else {
    const width = String(total).length;
    const rows = ranked.map(({ name, counts }): [string, string[]] => [
      name.replace("_", " "),
      counts.slice(0, 10).map(([value, count]) => `${String(count).padStart(width)}  ${value}`),
    ]);
    yield `${[`${total} records`, ...labelled(look, rows)].join("\n")}\n`;
  }
}
