import { once } from "node:events";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { Environment } from "../config.js";
import { GRACE_MS, startServerProcess } from "../server-process.js";
import { lineWriter, onLines } from "./lines.js";
import type { Receive, Upstream } from "./upstream.js";

export interface LocalServer {
  /** The stdio server and its arguments. */
  command: readonly string[];
  cwd?: string;
  env: Environment;
}

export async function openLocalServer(
  options: LocalServer,
  client: Readable,
  receive: Receive,
): Promise<Upstream> {
  const { stdin, stdout, exited, terminate } = await startServerProcess(options.command, options);
  const drained = once(stdout, "close");
  onLines(stdout, receive);
  const ended = exited.then(async ([status, signal]) => {
    // A process that has left the server's group may hold the pipe open.
    await Promise.all([terminate(), Promise.race([drained, delay(GRACE_MS, undefined, { ref: false })])]);
    stdout.destroy();
    return {
      status: status ?? 128 + constants.signals[signal],
      cause: status === null ? signal : `status ${status}`,
    };
  });
  return {
    send: lineWriter(stdin, () => client),
    source: stdout,
    endInput: () => stdin.end(),
    terminate,
    ended,
  };
}
