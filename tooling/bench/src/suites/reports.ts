import { statSync } from "node:fs";
import { Agent, get } from "node:http";
import { join } from "node:path";
import { createScratch, type RunningGateway, runCli, type Scratch, startGateway } from "@clawsentry/testing";
import { readShellCalls, type ShellCall } from "../calls.js";
import { drive } from "../gateway/lanes.js";
import { percentile, race } from "../measure.js";
import { writeHistory } from "../store/history.js";
import { eventsOf, lanesTo, UNLIMITED } from "../store/load.js";
import type { Figure, Suite } from "../suite.js";

const REPORTS = [
  "/report/summary",
  "/report/summary?window_seconds=86400",
  "/report/sessions",
  "/report/session/session-1/risk",
  "/report/session/session-1",
  "/report/session/session-1/enforcement",
  "/report/alerts",
  "/report/decisions",
  "/report/decisions?decision=defer",
  "/metrics",
];
/** No index holds this, and nothing matches, so it reads every record. */
const SEARCH = "/report/decisions?q=no-such-text";
const agent = new Agent({ keepAlive: true });

function fetchReport({ url, operatorToken }: RunningGateway, path: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    get(url + path, { agent, headers: { authorization: `Bearer ${operatorToken}` } }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${path} gave ${response.statusCode}`));
      response.on("end", resolve).resume();
    }).on("error", reject);
  });
}

async function gatewayWith(scratch: Scratch, records: number, calls: ShellCall[]): Promise<RunningGateway> {
  const folder = join(scratch.root, String(records));
  const database = join(scratch.root, `${records}.db`);
  await writeHistory(database, records, calls);
  return startGateway(scratch, {
    env: { ...UNLIMITED, CS_STATE_DIR: folder, CS_TRAJECTORY_DB_PATH: database },
  });
}

/** Verdicts alone and beside a client that asks for one report after another, in turns. */
async function interference(
  gateway: RunningGateway,
  calls: ShellCall[],
  paths: string[],
  what: string,
): Promise<Figure> {
  const lanes = lanesTo([gateway]);
  const events = eventsOf(calls, "live");
  const trips = async () => (await drive(lanes, 5000, events)).roundTrips;
  await trips();
  const [alone, beside]: [number[], number[]] = [[], []];
  let served = 0;
  for (let round = 0; round < 5; round++) {
    alone.push(...(await trips()));
    let reading = true;
    const reader = (async () => {
      while (reading) await fetchReport(gateway, paths[served++ % paths.length] as string);
    })();
    beside.push(...(await trips()));
    reading = false;
    await reader;
  }
  const [before, during] = [percentile(alone, 0.99), percentile(beside, 0.99)];
  return {
    what: `Verdicts' p99 at 1,000,000 records, while ${what} run`,
    measured: `${during.toFixed(1)} ms beside ${served} of them; ${before.toFixed(1)} ms alone`,
    ratio: during / before,
    target: { atMost: 2 },
  };
}

async function wholeHistory(scratch: Scratch): Promise<Figure[]> {
  const fileOf = (records: number) => join(scratch.root, `${records}.db`);
  const count = (records: number) => async () => {
    const args = ["audit", "--stats", "--format", "json", "--db", fileOf(records)];
    const { stdout, stderr } = await runCli(scratch, args);
    if (!stdout.includes(`"total": ${records},`)) throw new Error(`Not all were counted: ${stdout}${stderr}`);
  };
  const { small, large } = await race(3, { small: count(100_000), large: count(1_000_000) });
  return [
    {
      what: "`audit --stats` at 1,000,000 records",
      measured: `${large.toFixed(0)} ms; ${small.toFixed(0)} ms at 100,000`,
      ratio: large / small,
      target: { atMost: 10 },
    },
    {
      what: "A record on disk, with its share of indexes and totals",
      measured: `${(statSync(fileOf(1_000_000)).size / 1_000_000).toFixed(0)} bytes`,
    },
  ];
}

export const run: Suite = async ({ commands }) => {
  const calls = readShellCalls(commands);
  const scratch = createScratch();
  try {
    const small = await gatewayWith(scratch, 100_000, calls);
    const large = await gatewayWith(scratch, 1_000_000, calls);
    const figures = await wholeHistory(scratch);
    for (const path of [...REPORTS, SEARCH]) {
      const times = await race(path === SEARCH ? 3 : 41, {
        small: () => fetchReport(small, path),
        large: () => fetchReport(large, path),
      });
      figures.push({
        what: `\`${path}\` at 1,000,000 records`,
        measured: `${times.large.toFixed(1)} ms; ${times.small.toFixed(1)} ms at 100,000`,
        ratio: times.large / times.small,
        target: path === SEARCH ? undefined : { atMost: 2 },
      });
    }
    figures.push(await interference(large, calls, REPORTS, "reports"));
    figures.push(await interference(large, calls, [SEARCH], "full-text searches"));
    return figures;
  } finally {
    agent.destroy();
    await scratch.remove();
  }
};
