import type { Change } from "../effect.js";
import type { Machine } from "../machine.js";
import type { Invocation } from "../programs/invocation.js";
import { currentLanding, currentSigns } from "./landing.js";
import { isProduction } from "./signs.js";

function countChange({ trace: { targets } }: Machine, act: Change): void {
  const { tests, changes } = targets.met;
  targets.met = act === "test" ? { tests: tests + 1, changes } : { tests, changes: changes + 1 };
}

function testsProduction(machine: Machine): boolean {
  // The tests that `deploy:prod` runs first are not run there.
  return currentSigns(machine).some((sign) => isProduction(sign) && !sign.isTaskName);
}

/** Emits what a command changes. Tests are a change only where they must never run. */
export function noteChange(run: Invocation, act: Change): void {
  countChange(run.machine, act);
  if ((act !== "test" && act !== "shadow") || testsProduction(run.machine)) run.causes("change", { act });
}

/** For a statement that writes. One whose server is not known is no change to any target. */
export function noteStatement(machine: Machine, act: Change, description: string): void {
  const hasServer = machine.trace.targets.here?.().some(({ server }) => server !== undefined);
  if (!hasServer && currentLanding(machine).on !== "production") return;
  countChange(machine, act);
  machine.emit("change", description, { act });
}
