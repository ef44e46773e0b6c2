import type { CopyProgress } from "@clawsentry/store/copy";
import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";
import { runningGateway, stopResident } from "../state.js";

const PROGRESS_EVERY_MS = 1000;

export const define: Define = (command, app) => {
  command
    .option("--db <file>", "the SQLite database to copy (default: this machine's)")
    .option("--to <url>", "the PostgreSQL database (default: CS_DATABASE_URL)")
    .action(async (flags: { db?: string; to?: string }) => {
      const { settings, paths } = app.config({ CS_TRAJECTORY_DB_PATH: flags.db, CS_DATABASE_URL: flags.to });
      if (!settings.CS_DATABASE_URL)
        throw new UsageError("Set CS_DATABASE_URL, or give --to, to say where it goes");
      if (!flags.db && (await runningGateway(paths))) {
        throw new UsageError(
          "A gateway is running here, and its later verdicts would be left behind. Run `clawsentry stop` first.",
        );
      }

      if (!flags.db) await stopResident(paths);

      const copied = { log: 0, sessions: 0, approvals: 0, alerts: 0, reports: 0 };
      let shownAt = 0;
      function show({ stage, copied: count, total }: CopyProgress): void {
        copied[stage] = count;
        if (stage === "reports") console.error("Adding up the reports");
        if (!total || Date.now() - shownAt < PROGRESS_EVERY_MS) return;
        shownAt = Date.now();
        console.error(
          `Copying: ${count} of ${total} records and events (${Math.floor((count / total) * 100)}%)`,
        );
      }
      const { copyToPostgres } = await import("@clawsentry/store/copy");
      await copyToPostgres(paths.database, settings.CS_DATABASE_URL, show);
      console.log(
        `Copied from ${paths.database}: records and events ${copied.log}, sessions ${copied.sessions}, ` +
          `approvals ${copied.approvals}, alerts ${copied.alerts}.`,
      );
    });
};
