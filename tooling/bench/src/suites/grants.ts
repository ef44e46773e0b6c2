import { createEngine } from "@clawsentry/engine";
import { openSqliteStore } from "@clawsentry/store/sqlite";
import { createSupervisor } from "@clawsentry/supervisor";
import { race } from "../measure.js";
import type { Suite } from "../suite.js";

const MANY = 1000;
const callOf = (volume: number) => ({
  tool: "Bash",
  input: { command: `docker volume rm data${volume}` },
  cwd: "/home/dev/project",
});

async function supervisorWith(grants: number) {
  const store = await openSqliteStore(":memory:");
  const supervisor = createSupervisor({
    store,
    engine: createEngine({ state: store.state }),
    rateLimitPerMinute: 0,
  });
  for (let volume = 0; volume < grants; volume++)
    await supervisor.grants.add({ call: callOf(volume), by: "bench" });
  return {
    async ask() {
      const { verdict } = await supervisor.judge({ type: "pre_action", sessionId: "s", call: callOf(0) });
      if (verdict !== "allow") throw new Error(`The granted call got ${verdict}`);
    },
    close: () => supervisor.close().then(store.close),
  };
}

export const run: Suite = async () => {
  const [one, many] = [await supervisorWith(1), await supervisorWith(MANY)];
  const times = await race(1000, { one: one.ask, many: many.ask });
  await Promise.all([one.close(), many.close()]);
  return [
    {
      what: "A granted call among 1,000 grants, against the same with one",
      measured: `${times.many.toFixed(2)} ms, against ${times.one.toFixed(2)} ms`,
      ratio: times.many / times.one,
      target: { atMost: 1.2 },
    },
  ];
};
