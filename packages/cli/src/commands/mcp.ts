import { randomUUID } from "node:crypto";
import { ownJudging } from "../hook/own-judging.js";
import { UsageError } from "../index.js";
import { descriptionGuard, proxyGuard } from "../mcp/guard.js";
import { isFolder, type ServerFlags, serverOf } from "../mcp/server.js";
import { expandPath } from "../paths.js";
import type { Define } from "../program/app.js";
import { stopSignal } from "../terminal/process.js";

interface Flags extends ServerFlags {
  name?: string;
  cwd: string;
  session?: string;
  wait: string;
}

const MAX_WAIT_SECONDS = 120;

export const define: Define = (command, app) => {
  command
    .usage("[options] -- COMMAND... | [options] --url URL")
    .argument("[command...]", "the server's own stdio command")
    .option("--url <url>", "guard this remote server, and sign in with OAuth if it asks")
    .option(
      "--header <header>",
      "send 'Name: value' to it; ${NAME} is filled in from the environment",
      (header, earlier: string[] = []) => [...earlier, header],
    )
    .option("--client-id <id>", "the OAuth client, for a server that does not register new ones")
    .option("--client-secret <secret>", "that client's secret, filled in as a header is")
    .option("--callback-port <port>", "the port of that client's redirect, http://127.0.0.1:PORT/callback")
    .option("--scope <scopes>", "OAuth scopes to ask for")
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
      if (!isFolder(cwd)) throw new UsageError(`There is no folder ${cwd}`);

      const { id, ...server } = serverOf(words, flags, cwd, config);
      const sessionId = flags.session ?? `mcp-${randomUUID()}`;
      const place = { sessionId, cwd, waitMs, remote: flags.url !== undefined };
      const judging = ownJudging(config);
      const { runProxy } = await import("@clawsentry/mcp/proxy");
      const status = await runProxy({
        ...server,
        name: flags.name,
        guard: proxyGuard(judging, place),
        descriptionGuard: descriptionGuard(judging, place, config.paths.stateDir, id),
        input: process.stdin,
        output: process.stdout,
        signal: stopSignal(),
        onWarning: (message) => console.error(`clawsentry mcp: ${message}`),
      });
      // A verdict that nobody waits for any more must not keep this process.
      process.stdout.write("", () => process.exit(status));
    });
};
