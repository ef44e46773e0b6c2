import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { targetVariables } from "@clawsentry/effects/targets";
import { parseDuration } from "../audit/index.js";
import { UsageError } from "../index.js";
import {
  addOperatorFlags,
  asOperator,
  type OperatorFlags,
  operatorConfig,
  operatorName,
} from "../operator/connect.js";
import { renderGrant } from "../operator/index.js";
import { expandPath } from "../paths.js";
import type { Define } from "../program/app.js";
import { visible, visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";

interface Flags extends OperatorFlags {
  for?: number;
  cwd?: string;
  event?: string;
  json?: boolean;
}

export const define: Define = (command, app) => {
  command
    .argument("[command...]", "one shell command, in single quotes; it is not run")
    .option("--for <time>", "end the grant after 30m, 12h or 7d (default: never)", parseDuration)
    .option("--cwd <folder>", "where the command runs (default: here)")
    .option("--event <id>", "in place of a command: a call that was deferred, of any tool")
    .option("--json", "print the grant as JSON");
  addOperatorFlags(command).action(async (words: string[], flags: Flags) => {
    const [text = ""] = words;
    if (words.length !== (flags.event ? 0 : 1) || !(flags.event ?? text).trim())
      throw new UsageError(
        "Give one command in single quotes, as in: clawsentry allow 'docker compose down -v'",
      );
    const config = operatorConfig(app, flags);
    const { home } = config.paths;
    const cwd = resolve(expandPath(flags.cwd ?? ".", home));
    if (!config.settings.CS_GATEWAY_URL && !existsSync(cwd))
      throw new UsageError(`There is no folder ${visible(cwd)}`);
    const env = targetVariables(config.environment);
    const what = flags.event ? { eventId: flags.event.trim() } : { command: text, cwd, home, env };
    const grant = await asOperator(config, (operator) =>
      operator.grant({ ...what, by: operatorName(), lastsMs: flags.for }),
    );
    if (flags.json) return console.log(visibleJson(grant, 2));
    console.log(
      `${renderGrant(grant, lookOf(config))}\n\nEnd it with: clawsentry grants revoke ${visible(grant.id)}`,
    );
  });
};
