import { createCheckpoints } from "@clawsentry/checkpoints";
import { parseMoment } from "../audit/index.js";
import { UsageError } from "../index.js";
import { addOperatorFlags, asOperator, type OperatorFlags, operatorConfig } from "../operator/connect.js";
import { renderDigest, withRestores } from "../operator/index.js";
import type { Define } from "../program/app.js";
import { visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";

export const define: Define = (command, app) => {
  command
    .option("--since <time>", "from 30m, 2h or 7d ago, or a date such as 2027-01-31", "1d")
    .option("--member <name>", "only this member of the team")
    .option("--project <name>", "only this project, by its name or folder")
    .option("--json", "print it as JSON");
  addOperatorFlags(command).action(
    async (flags: OperatorFlags & { since: string; member?: string; project?: string; json?: boolean }) => {
      const now = Date.now();
      const seconds = Math.ceil((now - parseMoment(flags.since, now)) / 1000);
      if (seconds < 1) throw new UsageError("--since must be in the past");
      const config = operatorConfig(app, flags);
      const history = await createCheckpoints({ directory: config.paths.checkpoints }).list();
      const { member, project = "" } = flags;
      const restores = history.filter(
        ({ kind, workspace }) =>
          kind === "restore" && !member && (!project || `/${workspace}`.endsWith(`/${project}`)),
      );
      const digest = withRestores(
        await asOperator(config, (operator) => operator.digest(seconds, { member, project: flags.project })),
        restores,
      );
      console.log(flags.json ? visibleJson(digest, 2) : renderDigest(digest, lookOf(config)));
    },
  );
};
