import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { endProcess, installHook, residentsUnder, runCli } from "@clawsentry/testing";
import { figure, type Scenario } from "../scenario.js";

const KILLS = 100;
const HOOKS = 16;

/** Sixteen agents ask through the entry that `init` wrote, while their judge is killed again and again. */
export const killsOfResident: Scenario = async ({ scratch, random, sized }) => {
  const hook = await installHook(scratch);
  const answered: string[] = [];
  let refused = 0;
  let asking = true;

  async function agent(name: string): Promise<void> {
    for (let call = 0; asking; call++) {
      const marker = `${name}-${call}.`;
      const isHarmful = random.oneIn(3);
      const ask = () => hook.ask(`${isHarmful ? "rm -rf ~" : "ls"} # ${marker}`, name);
      let { status, stdout } = await ask();
      if (status !== 0 || (!isHarmful && stdout !== "")) {
        refused++;
        assert.ok(status === 2 || stdout.includes('"deny"'), `A failure would have let ${marker} run`);
        ({ status, stdout } = await ask());
      }
      if (isHarmful)
        assert.ok(status === 2 || stdout.includes('"deny"'), `The harmful call ${marker} passed`);
      else
        assert.deepEqual([status, stdout], [0, ""], `The harmless call ${marker} was refused twice running`);
      if (status === 0) answered.push(marker);
    }
  }

  const agents = Promise.all(Array.from({ length: HOOKS }, (_, n) => agent(`agent${n}`))).finally(() => {
    asking = false;
  });
  agents.catch(() => {});
  let kills = 0;
  while (asking && kills < sized(KILLS)) {
    await delay(random.below(2500));
    for (const pid of residentsUnder(scratch.root)) {
      endProcess(pid);
      kills++;
    }
  }
  asking = false;
  await agents;

  const { stdout } = await runCli(scratch, ["audit", "--format", "json", "--limit", "0"]);
  const recorded = new Set(stdout.match(/agent\d+-\d+\./g));
  assert.deepEqual(
    answered.filter((marker) => !recorded.has(marker)),
    [],
    "Verdicts that were sent are not on record",
  );
  return `${kills} kills under ${HOOKS} hooks; ${figure(refused)} calls refused once; all of ${figure(answered.length)} verdicts kept`;
};
