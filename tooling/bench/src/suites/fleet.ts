import { join } from "node:path";
import { createScratch, type RunningGateway, startGateway } from "@clawsentry/testing";
import { startPostgres } from "@clawsentry/testing/postgres";
import { readShellCalls } from "../calls.js";
import { drive } from "../gateway/lanes.js";
import { percentile } from "../measure.js";
import { eventsOf, lanesTo, UNLIMITED } from "../store/load.js";
import type { Suite } from "../suite.js";

const ROUNDS = 5;
const EVENTS = 5000;
/** Each has one call under way at a time, as an agent does, and any of its calls may reach either gateway. */
const SESSIONS = 501;

/** PostgreSQL flushes each commit to disk, and shares this machine with the gateways and the load. */
export const run: Suite = async ({ commands }) => {
  const calls = readShellCalls(commands);
  const scratch = createScratch();
  const postgres = await startPostgres({ durable: true });
  let started = 0;
  const start = (env = {}) =>
    startGateway(scratch, {
      env: { ...UNLIMITED, ...env, CS_STATE_DIR: join(scratch.root, `state-${started++}`) },
    });
  const side = (gateways: RunningGateway[]) => ({
    gateways,
    events: eventsOf(calls, "session", SESSIONS),
    rates: [] as number[],
  });

  try {
    const shared = { CS_DATABASE_URL: postgres.createDatabase() };
    const sides = [
      side([await start()]),
      side([await start({ CS_DATABASE_URL: postgres.createDatabase() })]),
      side([await start(shared), await start(shared)]),
    ];
    for (let round = 0; round <= ROUNDS; round++) {
      // A gateway closes a connection that waits long for its first request, so each round opens its own.
      for (const { gateways, events, rates } of sides)
        rates.push((await drive(lanesTo(gateways), EVENTS, events)).rate);
    }
    // A refusal for a failing database would be fast, and would not be stored.
    for (const { gateways } of sides) {
      const health = (await (await gateways[0]?.request("/health"))?.json()) as { trajectory_count: number };
      const missing = (ROUNDS + 1) * EVENTS - health.trajectory_count;
      if (missing !== 0) throw new Error(`${missing} verdicts were not stored`);
    }

    const [sqlite = 0, one = 0, two = 0] = sides.map(({ rates }) => percentile(rates.slice(1), 0.5));
    const figure = (what: string, rate: number) => ({
      what,
      measured: `${Math.round(rate)}/s; SQLite ${Math.round(sqlite)}/s`,
      ratio: rate / sqlite,
    });
    return [
      { ...figure("One gateway on PostgreSQL", one), target: { atLeast: 0.25 } },
      figure("Two gateways on PostgreSQL", two),
    ];
  } finally {
    await scratch.remove();
    await postgres.remove();
  }
};
