import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { UsageError } from "@clawsentry/cli";
import { expandPath } from "@clawsentry/cli/paths";
import type { Define } from "../app.js";
import { descriptionGuard, proxyGuard } from "../mcp/guard.js";
import { serverIdOf } from "../mcp/tool-memory.js";
import { ownJudging } from "../own-judging.js";
import { stopSignal } from "../terminal.js";

interface Flags {
  name?: string;
  cwd: string;
  session?: string;
  wait: string;
}

const MAX_WAIT_SECONDS = 120;
/** The server is what is being guarded, so it gets none of the guard's credentials. */
const CREDENTIALS = /^CS_(\w+_(TOKEN|KEY)|DATABASE_URL)$/;

export const define: Define = (command, app) => {
  command
    .usage("[options] -- COMMAND...")
    .argument("<command...>", "the server's own stdio command")
    .option("--name <name>", "judge its tools as mcp__NAME__TOOL (default: the name that the server gives)")
    .option("--cwd <folder>", "the server's working directory, and the workspace of its calls", ".")
    .option("--session <id>", "the session to record under (default: a new one)")
    .option("--wait <seconds>", "how long a deferred call waits for an operator who is watching", "45")
    .passThroughOptions()
    .action(async (words: string[], flags: Flags) => {
      const waitMs = Math.round(Number(flags.wait) * 1000);
      if (!(waitMs >= 0 && waitMs <= MAX_WAIT_SECONDS * 1000)) {
        throw new UsageError(`--wait must be from 0 to ${MAX_WAIT_SECONDS} seconds`);
      }
      const config = app.config(waitMs > 5000 ? { A3S_GATEWAY_DEFAULT_DEADLINE_MS: `${waitMs}` } : {});
      const cwd = expandPath(flags.cwd, config.paths.home);
      if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
        throw new UsageError(`There is no folder ${cwd}`);

      const place = { sessionId: flags.session ?? `mcp-${randomUUID()}`, cwd, waitMs };
      const judging = ownJudging(config);
      const { runProxy } = await import("@clawsentry/mcp/proxy");
      const status = await runProxy({
        command: words,
        cwd,
        name: flags.name,
        env: Object.fromEntries(
          Object.entries(config.environment).filter(([name]) => !CREDENTIALS.test(name)),
        ),
        guard: proxyGuard(judging, place),
        descriptionGuard: descriptionGuard(judging, place, config.paths.stateDir, serverIdOf(words, cwd)),
        input: process.stdin,
        output: process.stdout,
        signal: stopSignal(),
        onWarning: (message) => console.error(`clawsentry mcp: ${message}`),
      });
      // A verdict that nobody waits for any more must not keep this process.
      process.stdout.write("", () => process.exit(status));
    });
};
