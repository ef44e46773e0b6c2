import assert from "node:assert/strict";
import { createClient } from "@clawsentry/ahp";
import { residentMb } from "@clawsentry/testing";
import { COMMANDS, startUnlimited } from "../rig/gateway.js";
import { figure, type Scenario } from "../scenario.js";

const LANES = 128;
const CALLS_PER_SESSION = 10;
const SAMPLES = 100;
/** At full size, a leak of 70 bytes for each decision passes this. */
const MAX_GROWTH_MB = 32;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

export const flatMemory: Scenario = async ({ scratch, random, sized }) => {
  const sessions = sized(100_000);
  const decisions = sessions * CALLS_PER_SESSION;
  // The cache keeps its default share of the sessions, so that it fills early at any scale.
  const gateway = await startUnlimited(scratch, {
    CS_TRAJECTORY_MAX_SESSIONS: String(sized(10_000)),
    // Nobody answers the deferred calls.
    CS_DEFER_MAX_PENDING: "0",
  });
  const client = createClient({ socket: gateway.socket, context: { wait_ms: 0 } });
  scratch.onRemove(client.close);
  const resident: number[] = [];
  let sent = 0;

  async function keepAsking(): Promise<void> {
    while (sent < decisions) {
      const serial = sent++;
      if (serial % Math.ceil(decisions / SAMPLES) === 0) resident.push(residentMb(gateway.child.pid));
      const newest = Math.floor(serial / CALLS_PER_SESSION);
      // Now and then an old session comes back, and must be read from the database.
      const session = serial % CALLS_PER_SESSION === 5 && random.oneIn(5) ? random.below(newest) : newest;
      const due = random.oneIn(200) ? "defer" : random.oneIn(200) ? "block" : "allow";
      const writes = due === "allow" && random.oneIn(4) ? ` > notes-${serial}.txt` : "";
      const input = { command: COMMANDS[due](`call-${serial}`) + writes };
      const answer = await client.check({
        tool: "bash",
        input,
        cwd: scratch.workspace,
        sessionId: `s-${session}`,
      });
      assert.equal(answer.decision, due, answer.reason);
    }
  }
  await Promise.all(Array.from({ length: LANES }, keepAsking));

  const health = (await (await gateway.request("/health")).json()) as { trajectory_count: number };
  assert.equal(health.trajectory_count, decisions);
  const fifths = [0, 1, 2, 3, 4].map((fifth) => median(resident.slice(fifth * 20, fifth * 20 + 20)));
  const course = `${fifths.map(figure).join(", ")} MB by fifths of the run, ${figure(Math.max(...resident))} MB at most`;
  assert.ok((fifths[4] as number) - (fifths[1] as number) < MAX_GROWTH_MB, `Memory grew: ${course}`);
  return `${figure(decisions)} decisions over ${figure(sessions)} sessions, all stored; resident ${course}`;
};
