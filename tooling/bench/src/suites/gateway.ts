import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  builtFile,
  createScratch,
  residentMb,
  type Scratch,
  shellEvent,
  startGateway,
} from "@clawsentry/testing";
import { createEvent, syncRequest } from "../../../../packages/ahp/src/wire.js";
import { readShellCalls } from "../calls.js";
import { drive, httpLane, type Lane, lineLane, nodeClientLane, socketLane } from "../gateway/lanes.js";
import { percentile } from "../measure.js";
import type { Figure, Suite } from "../suite.js";

const CONNECTIONS = 32;
const SESSION_CALLS = 200;
const ROUNDS = 5;
const SHORT_COMMAND = "git status";
const ECHO = fileURLToPath(new URL("../gateway/echo-server.mjs", import.meta.url));

type Side = [lanes: Lane[], message: () => unknown];

function start(scratch: Scratch, args: string[]) {
  const child = spawn(process.execPath, args, { env: scratch.env, stdio: ["pipe", "pipe", "inherit"] });
  scratch.onRemove(() => child.kill());
  return child;
}

/** The two sides take turns after a warm-up, so that noise falls on both alike. */
async function compare(count: number, ...sides: [ours: Side, floor: Side]) {
  const runs = sides.map(() => [] as Awaited<ReturnType<typeof drive>>[]);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, [lanes, message]] of sides.entries())
      runs[index]?.push(await drive(lanes, count, message));
  }
  const summarise = ([, ...timed]: (typeof runs)[number] = []) => {
    const roundTrips = timed.flatMap((run) => run.roundTrips);
    const rates = timed.map((run) => run.rate);
    return {
      rate: percentile(rates, 0.5),
      p50: percentile(roundTrips, 0.5),
      p99: percentile(roundTrips, 0.99),
    };
  };
  return { ours: summarise(runs[0]), floor: summarise(runs[1]) };
}

type Compared = Awaited<ReturnType<typeof compare>>;
const micros = (ms: number) => `${Math.round(ms * 1000)} µs`;

const rate = (what: string, { ours, floor }: Compared, target?: Figure["target"]): Figure => ({
  what,
  measured: `${Math.round(ours.rate)}/s, p99 ${ours.p99.toFixed(1)} ms; echo ${Math.round(floor.rate)}/s`,
  ratio: ours.rate / floor.rate,
  target,
});

const roundTrip = (what: string, { ours, floor }: Compared, target?: Figure["target"]): Figure => ({
  what,
  measured: `p50 ${micros(ours.p50)}, p99 ${micros(ours.p99)}; echo p50 ${micros(floor.p50)}`,
  ratio: ours.p50 / floor.p50,
  target,
});

export const run: Suite = async ({ commands }) => {
  const calls = readShellCalls(commands);
  const scratch = createScratch();
  try {
    const gateway = await startGateway(scratch, { env: { CS_RATE_LIMIT_PER_MINUTE: "0" } });
    const echoSocket = join(scratch.root, "echo.sock");
    const echoPort = Number(String(await once(start(scratch, [ECHO, echoSocket]).stdout, "data")));
    const harness = start(scratch, [builtFile("clawsentry-harness.cjs")]);

    let sent = 0;
    const nextSession = () => `${Math.floor(++sent / CONNECTIONS / SESSION_CALLS)}-${sent % CONNECTIONS}`;
    const a3s = () => {
      const call = calls[sent % calls.length];
      return shellEvent(call?.input.command, call?.cwd, nextSession());
    };
    const short = () => shellEvent(SHORT_COMMAND, scratch.workspace, nextSession());
    const sync = () => {
      const { session_id, agent_id, payload } = a3s().params;
      const event = createEvent({
        event_type: "pre_action",
        session_id,
        agent_id,
        source_framework: "bench",
        payload,
      });
      return syncRequest(event, 4500);
    };
    const largeCommand = `cat > big.py <<'EOF'\n${"print('one line of a large generated file')\n".repeat(2400)}EOF`;
    const large = () => shellEvent(largeCommand, "/home/dev/project");
    const open = (make: () => Lane) => Array.from({ length: CONNECTIONS }, make);
    const port = Number(new URL(gateway.url).port);
    const http = open(() => httpLane(port));
    const httpEcho = open(() => httpLane(echoPort));
    const client = open(() => nodeClientLane(port));
    const clientEcho = open(() => nodeClientLane(echoPort));
    const one = (lanes: Lane[]) => lanes.slice(0, 1);
    const stdio = [lineLane(harness.stdin, harness.stdout)];

    const httpRate = await compare(10_000, [http, a3s], [httpEcho, a3s]);
    const loaded = residentMb(gateway.child.pid);
    const shortRate = await compare(10_000, [http, short], [httpEcho, short]);
    const clientRate = await compare(5000, [client, a3s], [clientEcho, a3s]);
    const logMb = statSync(join(scratch.stateDir, "clawsentry.db-wal")).size / 1e6;
    const socket = open(() => socketLane(gateway.socket));
    const socketEcho = open(() => socketLane(echoSocket));
    const stored = `HTTP, ${CONNECTIONS} connections, each verdict stored`;
    const figures = [
      rate(`${stored}: mixed commands, raw socket client`, httpRate),
      rate(`${stored}: \`${SHORT_COMMAND}\` alone, raw socket client`, shortRate),
      rate(`${stored}: mixed commands, node:http client`, clientRate, { atLeast: 0.33 }),
      {
        what: "Gateway memory under the first of those loads",
        measured: `${loaded.toFixed(0)} MB of 150`,
        ratio: loaded / 150,
        target: { atMost: 1 },
      },
      { what: "The write-ahead log after those loads", measured: `${logMb.toFixed(0)} MB` },
      rate(`Socket, ${CONNECTIONS} connections`, await compare(5000, [socket, sync], [socketEcho, sync])),
      roundTrip("HTTP round trip", await compare(1000, [one(http), a3s], [one(httpEcho), a3s])),
      roundTrip(
        "HTTP round trip, 100 kB command",
        await compare(30, [one(http), large], [one(httpEcho), large]),
      ),
      roundTrip("Socket round trip", await compare(1000, [one(socket), sync], [one(socketEcho), sync])),
      roundTrip(
        "Harness round trip, beside the HTTP echo",
        await compare(1000, [stdio, a3s], [one(httpEcho), a3s]),
        { atMost: 6 },
      ),
    ];

    // Half of what was sent went to the echo. A refusal for overload would be fast, and would not be stored.
    const { trajectory_count } = (await (await gateway.request("/health")).json()) as {
      trajectory_count: number;
    };
    if (trajectory_count < sent / 2)
      throw new Error(`Only ${trajectory_count} of ${sent / 2} verdicts were stored`);
    return figures;
  } finally {
    await scratch.remove();
  }
};
