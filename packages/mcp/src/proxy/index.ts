import type { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { GRACE_MS } from "../server-process.js";
import { type Line, lineWriter, onLines } from "./lines.js";
import { type LocalServer, openLocalServer } from "./local-server.js";
import { createRelay, type RelayOptions } from "./relay.js";
import type { RemoteServer } from "./remote-server.js";
import type { Upstream } from "./upstream.js";

export type {
  DescriptionGuard,
  GuardedCall,
  GuardVerdict,
  KnownTool,
  ProxyGuard,
  ToolMemory,
} from "./guard.js";

export type ProxyOptions = Pick<RelayOptions, "guard" | "descriptionGuard" | "name" | "roots" | "onWarning"> &
  (LocalServer | RemoteServer) & {
    /** The client's side. */
    input: Readable;
    output: Writable;
    /** Ends the server. */
    signal?: AbortSignal;
  };

/** A script may close its end as soon as it has written its requests. */
const LAST_ANSWERS_MS = 60_000;
const grace = () => delay(GRACE_MS, undefined, { ref: false });

/** Runs an MCP server behind a guard until it or its client ends. Resolves to the server's exit status. */
export async function runProxy(options: ProxyOptions): Promise<number> {
  const { input, output, signal } = options;
  let server: Upstream | undefined;
  const relay = createRelay({
    ...options,
    toClient: lineWriter(output, () => server?.source),
    toServer: (line) => server?.send(line),
  });
  const receive = (line: Line) => relay.fromServer(line);
  server =
    "command" in options
      ? await openLocalServer(options, input, receive)
      : await (await import("./remote-server.js")).openRemoteServer(options, receive);
  const { endInput, terminate, ended } = server;
  onLines(input, relay.fromClient);

  signal?.addEventListener("abort", terminate);
  input.on("end", async () => {
    // A call that still waits for a person then never runs: its client has gone.
    await Promise.race([relay.judged(), grace().then(grace)]);
    endInput();
    if ("command" in options) await grace();
    const deadline = Date.now() + LAST_ANSWERS_MS;
    while (relay.isAwaitingServer() && Date.now() < deadline) await delay(50);
    await terminate();
  });

  const { status, cause } = await ended;
  input.destroy();
  await relay.abandon(`The MCP server ended (${cause}).`);
  return status;
}
