import { once } from "node:events";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Environment } from "../config.js";
import { onLines } from "./lines.js";
import { createRelay, type RelayOptions } from "./relay.js";

export type {
  DescriptionGuard,
  GuardedCall,
  GuardVerdict,
  KnownTool,
  ProxyGuard,
  ToolMemory,
} from "./guard.js";

export interface ProxyOptions
  extends Pick<RelayOptions, "guard" | "descriptionGuard" | "name" | "onWarning"> {
  /** The stdio server and its arguments. */
  command: readonly string[];
  cwd?: string;
  env: Environment;
  /** The client's side. */
  input: Readable;
  output: Writable;
  /** Ends the server. */
  signal?: AbortSignal;
}

/** How long each step of a shutdown may take before the next, harder one. */
const GRACE_MS = 2000;
/** A script may close its end as soon as it has written its requests. */
const LAST_ANSWERS_MS = 60_000;
const grace = () => delay(GRACE_MS, undefined, { ref: false });

/** Stops reading `source` while `sink` is full. */
function lineWriter(sink: Writable, source: Readable) {
  sink.on("drain", () => source.resume());
  sink.on("error", () => source.resume());
  return (line: string) => {
    if (sink.writable && !sink.write(`${line}\n`)) source.pause();
  };
}

/** Runs an MCP server behind a guard until it or its client ends. Resolves to the server's exit status. */
export async function runProxy(options: ProxyOptions): Promise<number> {
  const {
    command: [program = "", ...args],
    cwd,
    env,
    input,
    output,
    signal,
  } = options;
  const server = spawn(program, args, { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  await once(server, "spawn").catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot start ${program}: ${error.code === "ENOENT" ? "there is no such program" : error.message}.`,
    );
  });
  const [stdin, stdout] = [server.stdin as Writable, server.stdout as Readable];
  const exited = once(server, "exit") as Promise<[number | null, NodeJS.Signals]>;
  const drained = once(stdout, "close");

  const relay = createRelay({
    ...options,
    toClient: lineWriter(output, stdout),
    toServer: lineWriter(stdin, input),
  });
  onLines(input, relay.fromClient);
  onLines(stdout, relay.fromServer);

  async function terminate() {
    stdin.end();
    server.kill("SIGTERM");
    await grace();
    server.kill("SIGKILL");
  }
  signal?.addEventListener("abort", terminate);
  input.on("end", async () => {
    // A call that still waits for a person then never runs: its client has gone.
    await Promise.race([relay.judged(), grace().then(grace)]);
    stdin.end();
    const deadline = Date.now() + LAST_ANSWERS_MS;
    do await grace();
    while (relay.isAwaitingServer() && Date.now() < deadline);
    await terminate();
  });

  const [status, endedBy] = await exited;
  // A process that the server left behind may hold the pipe open.
  await Promise.race([drained, grace()]);
  stdout.destroy();
  input.destroy();
  await relay.abandon(`The MCP server ended (${status === null ? endedBy : `status ${status}`}).`);
  return status ?? 128 + constants.signals[endedBy];
}
