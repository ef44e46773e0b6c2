import { writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { createScratch, installHook, type RunningGateway, runCli, startGateway } from "@clawsentry/testing";
import { startPostgres } from "@clawsentry/testing/postgres";
import { readShellCalls } from "../calls.js";
import { percentile, race, time } from "../measure.js";
import { recordsOf } from "../store/history.js";
import type { Suite } from "../suite.js";

const ROUNDS = 600;
const MEMBERS = 200;
const CALLS_A_SECOND = 5;
const SECONDS = 15;
const POLICY =
  "rules: [{id: no-shipit, match: {programs: [shipit]}, verdict: block, reason: It ships, examples: {match: [shipit]}}]";

const agent = new Agent({ keepAlive: true });

function post(gateway: RunningGateway, path: string, token: string, body: object): Promise<unknown> {
  const options = { method: "POST", agent, headers: { authorization: `Bearer ${token}` } };
  return new Promise((resolve, reject) => {
    request(gateway.url + path, options, (response) =>
      response.statusCode === 200
        ? resolve(json(response))
        : reject(new Error(`HTTP ${response.statusCode}`)),
    )
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

async function invite(gateway: RunningGateway, name: string): Promise<string> {
  return ((await post(gateway, "/team/members", gateway.operatorToken, { name })) as { token: string }).token;
}

/** The gateway is on PostgreSQL, which flushes each commit, and shares this machine with it and the members. */
export const run: Suite = async ({ commands }) => {
  const [server, joined, alone] = [createScratch(), createScratch(), createScratch()];
  const postgres = await startPostgres({ durable: true });
  try {
    const policyFile = join(server.root, "team.yaml");
    writeFileSync(policyFile, POLICY);
    const gateway = await startGateway(server, {
      env: { CS_DATABASE_URL: postgres.createDatabase(), CS_TEAM_POLICY: policyFile },
    });
    const calls = readShellCalls(commands).slice(0, 1000);

    const [inTeam, single] = [await installHook(joined), await installHook(alone)];
    await runCli(joined, ["team", "join", gateway.url, "--token", await invite(gateway, "first")]);
    await Promise.all([inTeam.send("SessionStart"), single.send("SessionStart")]);
    const asking = (hook: typeof single) => {
      let turn = 0;
      return () =>
        hook.send("PreToolUse", { tool_name: "Bash", tool_input: calls[turn++ % calls.length]?.input });
    };
    const medians = await race(ROUNDS, { single: asking(single), inTeam: asking(inTeam) });

    const samples = await recordsOf(calls);
    const tokens: string[] = [];
    for (let n = 0; n < MEMBERS; n++) tokens.push(await invite(gateway, `member-${n}`));
    const count = async () =>
      ((await (await gateway.request("/health")).json()) as { trajectory_count: number }).trajectory_count;
    const before = await count();
    const waits: number[] = [];
    const start = performance.now();
    // Each call has a record before it and one after, and a member reports once a second.
    const perReport = 2 * CALLS_A_SECOND;
    async function member(token: string, index: number): Promise<void> {
      for (let second = 0; second < SECONDS; second++) {
        await delay(start + 1000 * (second + index / MEMBERS) - performance.now());
        const after = second * perReport;
        const entries = Array.from({ length: perReport }, (_, n) => {
          const sample = samples[(index * 7 + after + n) % samples.length];
          return { ...sample, id: after + n + 1, at: Date.now(), session_id: "s" };
        });
        const report = { source: "bench", machine: "m", version: "1", policy: null, after, entries };
        waits.push(await time(() => post(gateway, "/team/report", token, report)));
      }
    }
    await Promise.all(tokens.map(member));
    const seconds = Math.max(SECONDS, Math.floor((performance.now() - start) / 1000));
    const taken = (await count()) - before;
    return [
      {
        what: "A member's hook, to the same with no team",
        measured: `${medians.inTeam.toFixed(2)} ms; alone ${medians.single.toFixed(2)} ms`,
        ratio: medians.inTeam / medians.single,
        target: { atMost: 1.05 },
      },
      {
        what: `Records taken in, to the rate of ${MEMBERS} members at ${CALLS_A_SECOND} calls a second`,
        measured: `${taken} in ${seconds} s; a report's p99 ${percentile(waits, 0.99).toFixed(0)} ms`,
        ratio: taken / seconds / (MEMBERS * perReport),
        target: { atLeast: 1 },
      },
    ];
  } finally {
    agent.destroy();
    await Promise.all([server.remove(), joined.remove(), alone.remove()]);
    await postgres.remove();
  }
};
