import { checkHooks } from "@clawsentry/hooks/setup";
import type { HookState } from "@clawsentry/supervisor";
import type { Config } from "../config/read.js";
import { openSupervision } from "../guard/supervision.js";
import { checkupOf } from "../hook/launch.js";

async function hookStates(config: Config): Promise<HookState[]> {
  const findings = await checkHooks({ ...checkupOf(config, config.paths.home), runsHooks: false });
  return [...new Set(findings.map(({ subject }) => subject))].map((agent) => {
    const own = findings.filter(({ subject }) => subject === agent);
    const problem =
      own.find(({ status }) => status === "fail") ??
      (own.some(({ status }) => status === "ok") ? undefined : own[0]);
    return { agent, on: !problem, problem: problem?.message.slice(0, 512) };
  });
}

/** Sends the team's gateway all that waits, and the state of the hooks. `problem` says why that failed. */
export async function reportNow(
  config: Config,
  left?: boolean,
): Promise<{ hooks: HookState[]; problem?: string }> {
  const hooks = await hookStates(config);
  const { supervisor, close } = await openSupervision(config);
  const problem = await supervisor.reportToTeam({ hooks, left }).finally(close);
  return { hooks, problem };
}
