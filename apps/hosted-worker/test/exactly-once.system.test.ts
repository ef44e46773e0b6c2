import { LEDGER_OPERATIONS, SECRET, startLedger, turnRequest } from "@clawsentry/hosted-rig";
import { expect, onTestFinished, test } from "vitest";
import { setUp } from "./support.js";

const TURNS = 12;
const MAX_ATTEMPTS = 40;

function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Plays the plan that the user's message holds, from wherever the results since that message have brought it. */
function nextStep(messages, random) {
  const at = messages.findLastIndex(({ role }) => role === "user");
  const done = messages.slice(at).filter(({ role }) => role === "tool").length;
  const calls = JSON.parse(messages[at].content).slice(done, done + 1 + Math.floor(random() * 3));
  const toolCalls = calls.map(([tool, what]) => ({ name: `mcp_ledger_${tool}`, arguments: { what } }));
  return toolCalls.length > 0 ? { toolCalls } : "Done";
}

test.each([1, 2, 3])(
  "seed %i: through errors, lost replies, kills and rival workers, each write happens once or is reported as unknown",
  async (seed) => {
    const random = seeded(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const workers = [];
    let steps = 0;
    async function maybeKill() {
      if (++steps !== 5 && random() > 0.06) return;
      await Promise.all(workers.splice(0).map((worker) => worker.stop("SIGKILL")));
    }
    const ledger = await startLedger(async () => {
      await maybeKill();
      return random() < 0.12 ? pick(["drop", "truncate"]) : undefined;
    });
    onTestFinished(ledger.close);
    const { start } = await setUp(async ({ messages }) => {
      await maybeKill();
      return random() < 0.15 ? { status: 400 } : nextStep(messages, random);
    });
    const launch = () => start({ ledger: { url: ledger.url, delegationSecret: SECRET } });
    const requestFor = (plan) =>
      turnRequest({ allowed_operations: LEDGER_OPERATIONS }, { content: JSON.stringify(plan) });

    async function play(request) {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        while (workers.length < (random() < 0.3 ? 2 : 1)) workers.push(await launch());
        const answers = await Promise.allSettled(workers.map((worker) => worker.turn(request)));
        const responses = answers.flatMap(({ value }) => value ?? []);
        for (const response of responses) expect(response).toEqual(responses[0]);
        if (responses.length > 0) return responses[0];
        if (random() < 0.5) await workers[0]?.turn(requestFor([])).catch(() => {});
      }
      throw new Error("the turn never ended");
    }

    for (let turn = 0; turn < TURNS; turn++) {
      const plan = Array.from({ length: 2 + Math.floor(random() * 4) }, () => {
        const tool = pick(["keyed", "keyed", "unkeyed", "read"]);
        return [tool, `${turn} ${tool} ${pick(["same", "same", "other"])}`];
      });
      const planned = plan.filter(([tool]) => tool !== "read").map(([, what]) => what);
      const { mcp_results } = await play(requestFor(plan));
      const reported = mcp_results.filter(({ tool }) => !tool.endsWith("read")).map(({ result }) => result);
      const isUnknown = ({ _meta }) => _meta?.clawsentry_outcome === "unknown";
      expect(
        reported.map((result, index) =>
          isUnknown(result) ? planned[index] : result.content[0].text.slice(5),
        ),
      ).toEqual(planned);

      for (const what of new Set(planned)) {
        const outcomes = reported.filter((_, index) => planned[index] === what);
        const onServer = ledger.writes.filter((write) => write === what).length;
        expect(onServer).toBeLessThanOrEqual(outcomes.length);
        expect(onServer).toBeGreaterThanOrEqual(outcomes.filter((result) => !isUnknown(result)).length);
      }
    }
  },
  120_000,
);
