import { join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { nodeDisk } from "@clawsentry/engine/node";
import { openSqliteStore } from "@clawsentry/store/sqlite";
import { createSupervisor } from "@clawsentry/supervisor";
import { createScratch } from "@clawsentry/testing";
import { readShellCalls, type ShellCall } from "../calls.js";
import { percentile, time } from "../measure.js";
import type { Figure, Suite } from "../suite.js";

const CALLS = 20_000;
const TIMED = 2000;
const USUAL_CALLS = 100;

/** About 2 kB, with names and addresses that the session has not seen. */
const outputOf = (n: number) =>
  `${`src/part${n}/index.ts:12: export function main() {\n`.repeat(40)}See https://docs${n}.example.com/page\n`;

/** A session of 20,000 calls with their outputs, beside sessions of the usual length. */
export const run: Suite = async ({ commands }) => {
  const calls = readShellCalls(commands);
  const scratch = createScratch();
  const database = join(scratch.root, "busy.db");
  const store = await openSqliteStore(database);
  const engine = createEngine({ state: store.state, disk: nodeDisk() });
  const supervisor = createSupervisor({ store, engine, rateLimitPerMinute: 0 });
  const judge = (sessionId: string, n: number) =>
    time(async () => {
      const { tool, input } = calls[n % calls.length] as ShellCall;
      const call = { tool, input, cwd: scratch.workspace };
      const { verdict } = await supervisor.judge({ type: "pre_action", sessionId, call }, { asksUser: true });
      if (verdict === "allow")
        await supervisor.judge({ type: "post_action", sessionId, call, output: outputOf(n) });
    });
  try {
    for (let n = 0; n < CALLS; n++) await judge("long", n);
    const [long, usual]: [number[], number[]] = [[], []];
    for (let n = CALLS; n < CALLS + TIMED; n++) {
      const turns = [
        async () => long.push(await judge("long", n)),
        async () => usual.push(await judge(`usual-${Math.floor(n / USUAL_CALLS)}`, n)),
      ];
      // Whichever goes second finds the processor's caches warm.
      for (const turn of n % 2 === 0 ? turns : turns.reverse()) await turn();
    }
    const figure = (name: string, share: number): Figure => {
      const [ours, floor] = [percentile(long, share), percentile(usual, share)];
      return {
        what: `A call and its output after 20,000 others in its session, ${name}`,
        measured: `${ours.toFixed(2)} ms; in a session of ${USUAL_CALLS} calls ${floor.toFixed(2)} ms`,
        ratio: ours / floor,
        target: { atMost: 2 },
      };
    };
    const state = (await store.stateOf(["long"])).get("long") ?? [];
    const measured = `${(JSON.stringify([...state]).length / 1000).toFixed(0)} kB`;
    return [figure("p50", 0.5), figure("p99", 0.99), { what: "What that session remembers", measured }];
  } finally {
    await supervisor.close();
    await store.close();
    await scratch.remove();
  }
};
