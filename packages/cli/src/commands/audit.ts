import { existsSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { RISKS, type Risk, type Verdict } from "@clawsentry/engine";
import { Option } from "commander";
import { FORMATS, type Format, pagesOf, parseMoment, statistics } from "../audit/index.js";
import { openStore } from "../guard/store.js";
import { importJournalOnce } from "../guard/supervision.js";
import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";
import { lookOf } from "../terminal/process.js";

interface Flags {
  db?: string;
  session?: string;
  agent?: string;
  member?: string;
  project?: string;
  tool?: string;
  grep?: string;
  since?: number;
  until?: number;
  risk?: Risk;
  minRisk?: Risk;
  decision?: Verdict;
  format: Format;
  stats?: boolean;
  limit?: number;
}

function parseLimit(text: string): number {
  if (!/^\d+$/.test(text)) throw new UsageError("--limit must be a whole number");
  return Number(text);
}

export const define: Define = (command, app) => {
  command
    .option("--session <id>", "only this session")
    .option("--agent <id>", "only this agent")
    .option("--member <name>", "only this member of the team")
    .option("--project <name>", "only this project, by its name or folder")
    .option("--tool <name>", "only this tool")
    .addOption(
      new Option("--decision <verdict>", "only this verdict").choices(["allow", "defer", "block", "modify"]),
    )
    .addOption(new Option("--risk <level>", "only this risk").choices(RISKS))
    .addOption(new Option("--min-risk <level>", "only this risk and above").choices(RISKS))
    .option("--grep <text>", "only records whose command, tool or reason holds this")
    .option("--since <time>", "from 30m, 2h or 7d ago, or a date such as 2027-01-31", (text) =>
      parseMoment(text),
    )
    .option("--until <time>", "up to that time", (text) => parseMoment(text))
    .option("--limit <n>", "the newest n (default 100; 0 is all)", parseLimit)
    .addOption(
      new Option("--format <format>", "how to print them").choices(Object.keys(FORMATS)).default("table"),
    )
    .option("--stats", "count all that match, by decision, risk, agent, tool and rule")
    .option("--db <file>", "read this database")
    .action(async (flags: Flags) => {
      const config = app.config({ CS_TRAJECTORY_DB_PATH: flags.db });
      if (flags.db) config.settings.CS_DATABASE_URL = undefined;
      if (flags.db && !existsSync(config.paths.database))
        throw new UsageError(`There is no database at ${flags.db}`);
      const { session: sessionId, agent: agentId, decision: verdict, grep: text } = flags;
      const limit = flags.limit ?? (flags.stats ? 0 : 100);
      if (!flags.db) await importJournalOnce(config);
      const store = await openStore(config);
      const filter = { ...flags, sessionId, agentId, verdict, text, limit };
      const look = lookOf(config);
      const output = flags.stats
        ? statistics(store, filter, flags.format, look)
        : FORMATS[flags.format](pagesOf(store, filter), look);
      await pipeline(output, process.stdout).finally(() => store.close());
    });
};
